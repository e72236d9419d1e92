"""Seeded wild play: any board, any switches, and any legal move however foolish."""

from dataclasses import dataclass, field
from random import Random

from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import BOARDS, HOUSE_SWITCHES, Board, Role, Rules, SelfSave, WolvesWin
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.speech import REQUESTS, Ground, Speech, Stance, StanceKind, Topic


@dataclass
class Turn:
    """One batch of asks, and either its answers or the seat and the act that cut it short."""

    asks: tuple[Ask, ...]
    logged: int
    """How many events came before it."""
    answers: dict[int, Answer] = field(default_factory=dict)
    interrupt: tuple[int, Act] | None = None


def wild_rules(rng):
    switches = {
        name: rng.random() < chance
        for name, chance in {
            "sheriff": 0.6,
            "reveal_roles": 0.3,
            "wolves_win_by_outnumbering": 0.3,
            "last_words": 0.6,
            "self_destruct": 0.6,
            "bidding": 0.25,
            "self_vote": 0.5,
            "tied_players_vote": 0.5,
            "open_floor": 0.3,
            **dict.fromkeys(HOUSE_SWITCHES, 0.3),
        }.items()
    }
    return Rules(
        wolves_win=rng.choice(list(WolvesWin)),
        witch_self_save=rng.choice(list(SelfSave)),
        talk_rounds=rng.choice([1, 1, 1, 2, 3]),
        **switches,
    )


def wild_board(rng):
    """In equal shares: a named board, a named board with other switches, a custom board."""
    named = rng.choice(list(BOARDS.values()))
    share = rng.randrange(3)
    if share < 2:
        return named.with_rules(wild_rules(rng)) if share else named
    while True:
        roles = rng.choices(
            [*Role, Role.WEREWOLF, Role.VILLAGER], k=rng.randint(3, rng.choice([5, 12, 16]))
        )
        try:
            return Board("custom", tuple(roles), wild_rules(rng))
        except RuleError:
            continue


def wild_stance(rng, board):
    """Of any kind, with any of the parts that it may have."""
    kind = rng.choice(list(StanceKind))
    values = {
        "seat": rng.choice(board.seats),
        "role": rng.choice(board.roles),
        "other": rng.choice(board.seats),
        "seats": tuple(sorted(rng.sample(board.seats, 2))),
        "topic": rng.choice(list(Topic)),
        "effect": rng.choice(REQUESTS),
        "ground": rng.choice(list(Ground)),
        "day": rng.randint(1, 3),
    }
    needed, optional = kind.parts
    parts = [*needed, *(name for name in optional if rng.random() < 0.7)]
    return Stance(kind, **{name: values[name] for name in parts})


def wild_speech(rng, board):
    seat = rng.choice(board.seats)
    asked = Stance(StanceKind.ASK, seat, topic=Topic.SUSPECTS)
    stance = asked if rng.random() < 0.3 else Stance(StanceKind.SUSPECT, seat)
    return Speech(f"Speech {rng.randrange(1000)}.", (stance,))


def play_wildly(seed, board=None):
    """A finished game and its turns, on this board or a wild one."""
    rng = Random(seed)
    board = board or wild_board(rng)
    game = Game(Setup(board, seed))
    # Tempers differ by match, so that draws and double self-destructs both come up.
    idleness = rng.choice([0, 0.1, 0.1, 0.5, 0.95])
    rashness = rng.choice([0, 0.01, 0.1])
    speech = wild_speech(rng, board)

    def move(ask):
        for act in ask.options[1:] if ask.takes_speech else ():
            if rng.random() < (rashness if act is Act.SELF_DESTRUCT else 0.2):
                return act
        if rng.random() < idleness:
            return ask.harmless
        if ask.kind is AskKind.RUN and rng.random() < rashness * 8:
            return Act.RUN
        if ask.takes_speech:
            return wild_speech(rng, board) if ask.kind is AskKind.REMARK else speech
        if ask.kind is AskKind.POTION and Act.HEAL in ask.options and rng.random() < 0.4:
            return Act.HEAL
        return rng.choice(ask.options)

    turns = []
    while asks := game.pending:
        turns.append(turn := Turn(asks, len(game.events)))
        if rng.random() < rashness and (acts := game.interrupts(seat := rng.choice(board.seats))):
            turn.interrupt = seat, rng.choice(acts)
            game.interrupt(*turn.interrupt)
            continue
        for ask in asks:
            turn.answers[ask.seat] = Answer(move(ask), "a whim")
            game.submit(ask, turn.answers[ask.seat])
    return game, turns


def replay(game, turns, arrange=list):
    """Play the turns on a fresh game, pausing before each. `arrange` orders a batch."""
    for turn in turns:
        yield turn
        if turn.interrupt:
            game.interrupt(*turn.interrupt)
        else:
            for ask in arrange(turn.asks):
                game.submit(ask, turn.answers[ask.seat])
