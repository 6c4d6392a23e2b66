"""楚雄大斗地主: a trick-taking game for a landlord and two to four farmers, a relative of 升级."""

from typing import Final

from engine.chuxiong import dealing, hints, legal, referee, scoring, screen
from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.bots import easy, expert, normal
from engine.chuxiong.dealing import LESSON
from engine.chuxiong.rules import ChuxiongOptions, ChuxiongRules
from engine.chuxiong.state import State, turn
from engine.chuxiong.tally import TALLY
from engine.chuxiong.view import ChuxiongView, view_of
from engine.deal import Deal
from engine.game import Game, Preset

CHUXIONG: Final[Game[ChuxiongRules, ChuxiongOptions, Deal, State, ChuxiongAction, ChuxiongView]] = Game(
    name="chuxiong",
    rules_type=ChuxiongRules,
    options_type=ChuxiongOptions,
    deal_type=Deal,
    view_type=ChuxiongView,
    action_type=ChuxiongAction,
    variant_option="players",
    presets={"standard": Preset()},
    tournament_rules={},
    seats=lambda rules: rules.players,
    opening_first=dealing.opening_first,
    next_first=dealing.next_first,
    deal=dealing.deal,
    start=dealing.start,
    turn=turn,
    apply=referee.apply,
    remarks=scoring.remarks,
    outcome=scoring.outcome,
    reveal=dealing.reveal,
    summary=scoring.summary,
    tally=TALLY,
    view=view_of,
    for_screen=screen.for_screen,
    history=lambda state: {"all_tricks": state.tricks},
    preview=referee.preview,
    hints=hints.hints,
    legal=legal.legal,
    default_action=hints.default_action,
    bots={"easy": easy.choose, "normal": normal.choose, "expert": expert.choose},
    quick_expert=expert.choose_quickly,
    warm_up=expert.warm_up,
    appraise=expert.appraise,
    is_forced=hints.is_forced,
    lesson=LESSON,
)
