"""Classic 斗地主 for three, in its full, speed and swap modes, by the rule sheet or as it is played today."""

from typing import Final

from engine.classic import dealing, hints, legal, referee, scoring, screen, view
from engine.classic.actions import ClassicAction
from engine.classic.bots import easy, expert, normal
from engine.classic.dealing import LESSON, PRESET_LESSONS, ClassicDeal
from engine.classic.rules import PRESETS, SEATS, ClassicOptions, ClassicRules
from engine.classic.state import State
from engine.classic.tally import TALLY
from engine.classic.view import ClassicView
from engine.game import Game

CLASSIC: Final = Game[ClassicRules, ClassicOptions, ClassicDeal, State, ClassicAction, ClassicView](
    name="classic",
    rules_type=ClassicRules,
    options_type=ClassicOptions,
    deal_type=ClassicDeal,
    view_type=ClassicView,
    action_type=ClassicAction,
    variant_option="mode",
    first_option="first_bidder",
    presets=PRESETS,
    tournament_rules={"cap": 16},
    practice_options={"counter": True},
    seats=lambda rules: SEATS,
    opening_first=referee.opening_first,
    next_first=referee.next_first,
    deal=dealing.deal,
    start=referee.start,
    turn=lambda state: state.turn,
    apply=referee.apply,
    remarks=scoring.remarks,
    outcome=scoring.outcome,
    reveal=scoring.reveal,
    summary=scoring.summary,
    question=scoring.question,
    tally=TALLY,
    view=view.view,
    for_screen=screen.for_screen,
    history=lambda state: {"moves": state.moves},
    preview=referee.preview,
    readings=screen.readings,
    hints=hints.hints,
    legal=legal.legal,
    default_action=hints.default_action,
    bots={"easy": easy.choose, "normal": normal.choose, "expert": expert.choose},
    quick_expert=expert.choose_quickly,
    warm_up=expert.warm_up,
    appraise=expert.appraise,
    is_forced=hints.is_forced,
    suits_matter=False,
    lesson=LESSON,
    preset_lessons=PRESET_LESSONS,
)
