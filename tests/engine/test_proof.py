import hashlib
import hmac
from itertools import count

import pytest

from engine.proof import prove, shuffle_key
from engine.record import RecordRefused, decode_rules, encode, replay, write_record
from tests.support import ROOT

SEED, ONE, TWO = "aa" * 32, "01" * 32, "02" * 32
FULL, SWAP = {"game": "classic"}, {"game": "classic", "mode": "swap"}


def record_of(options=FULL, seed=SEED, randomness=(ONE, None, TWO)):
    game, rules = decode_rules(options)
    deal = game.deal(rules, shuffle_key(seed, randomness), 0)
    return write_record(rules, deal, []) | {"proof": encode(prove(seed, randomness))}


def refusal(record, **changes):
    with pytest.raises(RecordRefused) as refused:
        replay(record | {"proof": record["proof"] | changes} if changes else record)
    assert refused.value.at is None
    return refused.value.refusal.code


def as_documented(proof, ranks, copies, hand_size):
    """The steps of docs/fairness.md, with nothing from the engine."""
    key = bytes.fromhex(proof["seed"])
    for seat, added in enumerate(proof["randomness"]):
        key = hmac.digest(key, f"seat:{seat}:{added}".encode(), "sha256") if added else key

    def stream(purpose):
        for block in count():
            digest = hmac.digest(key, f"{purpose}:{block}".encode(), "sha256")
            yield from (int.from_bytes(digest[at : at + 4], "big") for at in range(0, 32, 4))

    def below(n, words):
        return next(word for word in words if word < 2**32 - 2**32 % n) % n

    pack, words = ([rank + suit for rank in ranks for suit in "shcd"] + ["X", "D"]) * copies, stream("shuffle")
    for i in reversed(range(1, len(pack))):
        j = below(i + 1, words)
        pack[i], pack[j] = pack[j], pack[i]
    hands = [[pack.pop(0) for _ in range(hand_size)] for _ in proof["randomness"]]
    commitment = hashlib.sha256(proof["seed"].encode()).hexdigest()
    drawn = {"swap_direction": [1, -1][below(2, stream("swap"))], "wild": "3456789TJQKA2"[below(13, stream("wild"))]}
    return commitment, key, {"hands": hands, "kitty": pack, **drawn}


@pytest.mark.parametrize(
    ("options", "pack"),
    [
        (FULL, ("3456789TJQKA2", 1, 17)),
        (SWAP, ("3456789TJQKA2", 1, 17)),
        (FULL | {"wild": True}, ("3456789TJQKA2", 1, 17)),
        ({"game": "classic", "mode": "speed"}, ("6789TJQKA2", 1, 13)),
        ({"game": "chuxiong"}, ("TJQKA2", 2, 16)),
        ({"game": "chuxiong", "players": 5}, ("TJQKA2", 2, 10)),
    ],
)
def test_anyone_can_redo_a_deal_from_the_manual(options, pack):
    for number in range(16):
        randomness = [f"{seat:064x}" if number >> seat & 1 else None for seat in range(options.get("players", 3))]
        record = record_of(options, f"{number:064x}", randomness)
        commitment, _, deal = as_documented(record["proof"], *pack)
        assert commitment == record["proof"]["commitment"]
        assert record["deal"].items() <= (deal | {"first": 0}).items()
        assert replay(record).proved


def test_the_manuals_example_is_right():
    manual = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
    commitment, key, deal = as_documented(record_of()["proof"], "3456789TJQKA2", 1, 17)
    for name, value in {"commitment": commitment, "key": key.hex(), "kitty": " ".join(deal["kitty"])}.items():
        assert f"| {name} | `{value}` |" in manual


def test_a_card_that_changed_hands_is_refused():
    record = record_of()
    hand, kitty = record["deal"]["hands"][1], record["deal"]["kitty"]
    hand[0], kitty[0] = kitty[0], hand[0]
    assert refusal(record) == "deal_not_proved"


def test_the_direction_of_the_swap_is_proved_too():
    record = record_of(SWAP)
    record["deal"]["swap_direction"] *= -1
    assert refusal(record) == "deal_not_proved"


def test_the_wild_rank_is_proved_too_and_changes_no_card():
    record = record_of(FULL | {"wild": True})
    assert record["deal"] == record_of()["deal"] | {"wild": record["deal"]["wild"]}
    record["deal"]["wild"] = "4" if record["deal"]["wild"] == "3" else "3"
    assert refusal(record) == "deal_not_proved"


@pytest.mark.parametrize("randomness", [[ONE, None, None], [TWO, None, ONE], [ONE, TWO, None], [ONE, ONE, TWO]])
def test_every_seats_randomness_counts_and_so_does_its_place(randomness):
    assert refusal(record_of(), randomness=randomness) == "deal_not_proved"


def test_another_seed_is_refused_even_with_its_own_deal():
    published = record_of()["proof"]["commitment"]
    assert refusal(record_of(seed="bb" * 32), commitment=published) == "broken_commitment"


def test_what_the_rules_ignore_does_not_spoil_a_proof():
    record = record_of()
    record["deal"] |= {"hands": [sorted(hand) for hand in record["deal"]["hands"]], "first": 2, "swap_direction": "x"}
    assert replay(record).proved


def test_a_record_needs_no_proof():
    assert not replay(record_of() | {"proof": None}).proved


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 2},
        {"version": True},
        {"seed": "aa"},
        {"seed": SEED + "\n"},
        {"seed": "\ud800" * 64},
        {"commitment": None},
        {"randomness": [ONE, None]},
        {"randomness": [ONE, 5, TWO]},
        {"randomness": ONE},
    ],
    ids=ascii,
)
def test_a_malformed_proof_is_refused(changes):
    assert refusal(record_of(), **changes) == "bad_proof"


@pytest.mark.parametrize("proof", [{}, [], "", 0, False])
def test_an_empty_proof_is_not_a_missing_one(proof):
    assert refusal(record_of() | {"proof": proof}) == "bad_proof"
