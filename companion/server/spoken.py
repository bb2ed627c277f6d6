"""What the voice is to say about the session's state, and the remark that stands on the board."""

from collections.abc import Iterator

import msgspec

from companion.language import Language
from companion.match import Match, Revealed
from companion.session.decks import DeckStatus
from companion.session.state import State, Status
from companion.speech import Narrator
from companion.speech.names import spoken_names
from companion.speech.remarks import Remarks, is_last_minute
from companion.speech.sentences import Priority, Sentence, split
from companion.store.voice import VoiceSettings
from companion.table import Doubt, Trouble


class VoiceStatus(Status, frozen=True):
    voice: VoiceSettings = VoiceSettings()
    recorded_names: tuple[str, ...] = ()


class Utterance(msgspec.Struct):
    key: str
    """A page says each utterance whose key it has not just had."""
    kind: str
    """A `reveal` and other `news` go before what is optional. A `remark` waits its turn, and lapses with its cause."""
    sentences: list[Sentence]


def narrator_for(match: Match, state: State, language: Language) -> Narrator:
    """Its names are those that the voice can say. A browser's voice can say any, so it needs no animal."""
    status = state.status(VoiceStatus)
    names = spoken_names(match.setup, language, status.recorded_names, animals=not status.voice.browser_voice)
    return Narrator(language, names)


def say(state: State, language: Language) -> list[Utterance]:
    """The utterances for the last few events, oldest first, and then the remarks that hold now."""
    if not (match := state.match):
        return []
    narrator, utterances = narrator_for(match, state, language), []
    for each in state.recent:
        is_untimely = each.newest is None and (state.seating or match.last)  # It tells the players to begin.
        if not is_untimely and (sentences := narrator.spoken(each)):
            kind = "reveal" if isinstance(each.newest, Revealed) else "news"
            utterances.append(Utterance(f"{state.demo} {each.number}", kind, sentences))
    if not state.paused_quietly:
        utterances += [Utterance(key, "remark", each) for key, each in _remarks(match, state, narrator)]
    if not (state.demo or state.paused or match.game.outcome()):
        utterances += [Utterance(key, "remark", split([text])) for key, text in _asides(match, state, narrator.remarks)]
    return utterances


def remark(state: State, language: Language) -> str | None:
    if not (match := state.match):
        return None
    remarks = _remarks(match, state, Narrator(language, match.setup.players))
    return next((" ".join(sentence.text for sentence in sentences) for _, sentences in remarks), None)


def _remarks(match: Match, state: State, narrator: Narrator) -> Iterator[tuple[str, list[Sentence]]]:
    """Each with its key, the most pressing first."""
    remarks = narrator.remarks
    if match.game.outcome():
        return
    if state.paused:
        yield "paused", split([remarks.paused()])
        return
    # New cards end a doubt or a step of the talk-through, so its last sentences may give way to their call.
    if state.demo_is_over:
        yield "demo over", split([remarks.demo_over()])
        return
    if state.is_blind and state.seating:
        yield f"show {match.start}", split([remarks.show_table()])
        return
    if state.is_blind:
        stands = [remarks.clock_stopped()] if match.minutes and not state.clock_running else []
        yield "lost", split([remarks.about(Doubt(Trouble.NO_PICTURE)), *stands], Priority.HEADLINE)
    elif state.doubt:
        yield f"{state.doubt.trouble} {state.doubt.seat}", split([remarks.about(state.doubt)], Priority.HEADLINE)
    if state.hint:
        yield f"{state.hint.slip} {state.hint.seat}", split([remarks.about(state.hint)])
    if state.seating == "deal" and not state.prompt:
        yield f"deal {match.start}", split([remarks.deal()], Priority.HEADLINE)
    if state.prompt and state.seating in (None, "deal"):
        key = f"{state.prompt} {match.start} {match.last.reveals if match.last else 0}"
        yield key, narrator.prompt(state.prompt, match)


def _asides(match: Match, state: State, remarks: Remarks) -> Iterator[tuple[str, str]]:
    """What the page shows in a place of its own, and not as the remark. Each comes with its key."""
    if query := state.query:
        yield f"{query.topic} {query.seat} {match.start}", remarks.about(query)
    if state.clock_running and is_last_minute(match.minutes, state.seconds_left):
        yield f"minute {match.start} {match.minutes}", remarks.last_minute()
    if state.status(DeckStatus).deck_advice == "strange-deck":
        yield "strange-deck", remarks.strange_deck()
