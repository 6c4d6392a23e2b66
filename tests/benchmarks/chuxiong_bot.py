"""How well and how fast Chuxiong's bot plays: `python -m tests.benchmarks.chuxiong_bot [HANDS]`."""

import sys
from statistics import mean, stdev
from time import process_time

from engine.chuxiong import CHUXIONG
from tests.engine.chuxiong.selfplay import bot, fair_start, finished, score_among_random_players


def estimate(values):
    """The mean with its standard error."""
    return f"{mean(values):+.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


def among_bots(players, hands):
    times = []

    def timed_bot(view, rng):
        started = process_time()
        action = bot(view, rng)
        times.append(1000 * (process_time() - started))
        return action

    ends = [finished(fair_start(players, number), timed_bot, number) for number in range(hands)]
    payouts = [CHUXIONG.outcome(end).scores[end.landlord] / (players - 1) for end in ends]
    forced = sum(all(call.value == "pass" for call in end.calls) for end in ends)
    bids = [end.bid for end in ends if end.spring != "bid"]
    print(f"  the landlord gets {estimate(payouts)} from each farmer and wins {mean(p > 0 for p in payouts):.0%}")
    print(f"  mean bid {mean(bids):.0f}; all passed in {forced / hands:.0%}; spring was bid {hands - len(bids)} times")
    if played_on := [payout > 0 for end, payout in zip(ends, payouts, strict=True) if end.spring == "played_on"]:
        print(f"  played on for spring {len(played_on)} times and made it {sum(played_on)}")
    print(f"  a move takes {mean(times):.2f} ms on average and {max(times):.1f} ms at most")


def main(hands):
    for players in (3, 4, 5):
        print(f"{players} players, {hands} hands")
        among_bots(players, hands)
        scores = [score_among_random_players(players, number) for number in range(hands)]
        print(f"  among random players, each landlord in turn, the bot scores {estimate(scores)} a hand")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
