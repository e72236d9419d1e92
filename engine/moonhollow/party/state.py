"""What one browser is shown. A match's part comes from its own viewer and the onlookers' alone."""

from functools import lru_cache

import segno

from moonhollow.match.feed import REMARK_KINDS
from moonhollow.party.lobby import settings_of
from moonhollow.party.match import PartyMatch
from moonhollow.party.messages import MAX_SPEECH
from moonhollow.party.party import Party
from moonhollow.party.saved import FACES, Member
from moonhollow.party.telling import Json, Telling
from moonhollow.party.viewer import Viewer
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.speech import MAX_REMARK, StanceKind
from moonhollow.showing.question import Question, interrupt_wording
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.owed import is_for_a_remark
from moonhollow.text.catalogue import Words


def state_for(party: Party, member: Member | None, words: Words) -> Json:
    """By part. Only the parts that have changed are sent."""
    match, is_leader = party.match, member is not None and member is party.leader
    me = member and member.model_dump(include={"id", "name", "face", "is_remembered"})
    state: Json = {
        "me": me and me | {"is_leader": is_leader},
        "party": _party(party),
        "lobby": None if match or party.is_in_play else _lobby(party, words, is_leader),
        **dict.fromkeys(
            ("match", "seats", "secret_seats", "card", "turn", "ask", "taken", "result")
        ),
    }
    if match is None:
        return state
    viewer = match.viewer_for(member)
    own, public = viewer.told_in(words.language), match.onlookers.told_in(words.language)
    is_all_shown = own.shown.viewpoint == "god" or match.is_over
    return state | {
        "match": _match(party, match, viewer, public) | {"is_all_shown": is_all_shown},
        "seats": public.seats(),
        "secret_seats": None if own is public else own.seats(),
        "card": viewer.seat and own.card(viewer.seat),
        "turn": _turn(party, match, viewer, own.shown),
        "ask": viewer.ask and _ask(party.saved.deals, viewer.ask, own.shown),
        "taken": viewer.taken and ask_id(party.saved.deals, viewer.taken),
        "result": _result(match, viewer, public, member),
    }


def ask_id(deal: int, number: int) -> str:
    return f"{deal}/{number}"


def _party(party: Party) -> Json:
    """It says nothing of who is connected, which by night could tell who is awake."""
    options = party.options
    return {
        "members": [{"id": m.id, "name": m.name, "face": m.face} for m in party.members],
        "faces": FACES,
        "longest": MAX_SPEECH,
        "handovers": [(old.id, new.id) for old, new in party.handovers],
        "has_room": len(party.members) < party.most_people,
        "is_aloud": options.is_aloud,
        "copilot": options.copilot,
        "has_story": party.saved.last_match is not None,
        "is_stopped": party.trouble is not None,
    }


def _lobby(party: Party, words: Words, is_leader: bool) -> Json:
    leader, obstacle = party.leader, party.obstacle
    agents = len(party.saved.agent_tokens)
    return {
        "leader": leader and leader.id,
        "asleep": [
            each.id for each in party.members if not party.presence.is_connected(each.key_hash)
        ],
        "agents": agents,
        "needs_a_screen": party.options.is_aloud and not party.has_window,
        "bots": max(0, len(party.options.board.roles) - len(party.members) - agents),
        "settings": [
            each._asdict() | {"choices": [*each.choices.items()]}
            for each in settings_of(party, words)
        ],
        "obstacle": obstacle and obstacle.message(words),
        "invitation": is_leader and {"url": party.invitation, "code": _qr_code(party.invitation)},
    }


@lru_cache(4)
def _qr_code(url: str) -> str:
    return segno.make(url, micro=False).png_data_uri(scale=6, border=3)


def _match(party: Party, match: PartyMatch, viewer: Viewer, public: Telling) -> Json:
    known = public.shown.knowledge
    return {
        "number": party.saved.deals,
        "seat": viewer.seat,
        "players": [{"name": o.name, "face": o.character} for o in match.header.occupants],
        "people": match.header.people,
        "members": match.deal.members,
        "minded": party.minded_seats,
        "phase": match.phase_in(public.words.language),
        "night": known.day if public.is_night else None,
        "speaker": next(iter(known.yet_to_speak), None),
        "is_paused": party.is_paused,
    }


def _turn(party: Party, match: PartyMatch, viewer: Viewer, shown: ShownSoFar) -> Json | None:
    """What the seat may do besides answering."""
    seat, known, hand = viewer.seat, shown.knowledge, viewer.feed.hand
    if seat is None or known.result or not known.roles:
        return None
    if shown.view is None:
        may_see_all = party.options.dead_see_all and shown.viewpoint != "god"
        return {"is_out": True, "may_see_all": may_see_all}
    has_spoken = known.phase is Phase.TALK and seat not in known.yet_to_speak
    is_floor = shown.is_floor_open or (has_spoken and shown.board.rules.open_floor)
    is_floor &= seat not in known.deaths and (not viewer.ask or viewer.ask.kind in REMARK_KINDS)
    return {
        "is_among_wolves": shown.is_among_wolves,
        "floor": is_floor
        and {
            "is_open": shown.is_floor_open,
            "remarks": max(0, shown.exchange.remarks_left(seat)),
            "is_hand_up": hand.is_up,
            "has_moved_on": hand.has_moved_on,
        },
        "interrupts": [_interrupt(act, shown) for act in match.session.interrupts(seat)],
        "missed": viewer.missed,
    }


def _interrupt(act: Act, shown: ShownSoFar) -> Json:
    name, warning = interrupt_wording(act, shown)
    return {"act": act, "name": name, "warning": warning}


def _ask(deal: int, ask: Ask, shown: ShownSoFar) -> Json:
    question, words = Question(ask, shown), shown.words
    seats = shown.board.seats if ask.pickable else ()
    refusals = {choice: ask.rule_against(choice) for choice in question.buttons}
    return {
        "id": ask_id(deal, ask.number),
        "title": question.say("title"),
        "rule": question.rule(),
        "news": _proposals(shown) if ask.kind is AskKind.ATTACK else question.news(),
        "longest": ask.takes_speech and (MAX_REMARK if ask.kind is AskKind.REMARK else MAX_SPEECH),
        "is_remark": is_for_a_remark(ask, shown.events),
        "picks": ask.picks if seats else 0,
        "why_not": {seat: question.why_not(seat) for seat in seats},
        "confirm": question.say("confirm", seat="{seat}") if seats else "",
        "buttons": [
            {"choice": x, "text": question.label(x), "why_not": rule and words(f"game.rule.{rule}")}
            for x, rule in refusals.items()
        ],
    }


def _proposals(shown: ShownSoFar) -> list[str]:
    """Each wolf's latest, since a phone has little room for the pack's talk."""
    said = ((spoke.seat, stance) for spoke in shown.talk for stance in spoke.speech.stances)
    latest = {seat: stance for seat, stance in said if stance.kind is StanceKind.ATTACK}
    tell = shown.narrator
    lines = (
        shown.words("narration.speech", speaker=tell.seat(seat), text=tell.stance(stance))
        for seat, stance in latest.items()
    )
    return [" · ".join(lines)] if latest else []


def _result(
    match: PartyMatch, viewer: Viewer, public: Telling, member: Member | None
) -> Json | None:
    if not (match.is_over and (result := public.shown.knowledge.result)):
        return None
    return {
        "winner": result.winner,
        "title": public.words(f"game.winner.{result.winner}"),
        "ending": public.words(f"game.ending.{result.ending}"),
        "has_won": viewer.seat in result.winners if viewer.seat and result.winners else None,
        "again": len(match.again),
        "has_asked_again": member is not None and member.id in match.again,
    }
