"""What the players are to do next, and how they put the table right after an undo, a redo or a mend."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from companion.language import Language
from companion.match import Corrected, Counted, DeckChanged, Match, Recounted, Reseated, Restored, Reverted, Undone
from companion.rules import Game, Time
from companion.speech.announcer import Announcer
from companion.speech.sentences import texts
from companion.speech.teacher import Teacher
from companion.teaching import open_quiz, position_on_table
from companion.teaching.guide import first_prompt


def orders(match: Match, language: Language, names: Sequence[str]) -> list[str]:
    """What the rules want next. It follows from the position alone, however that came about."""
    _, game = language.gettext, match.game
    if game.outcome() or open_quiz(match) or not match.last or game.wish:
        return []
    announcer = Announcer(language, names)
    if game.needs_count:
        return texts(announcer.count_order())
    lay = texts(announcer.orders(game))
    if not game.ties and not first_prompt(match):  # The talk-through has orders of its own.
        lay.append(_(game.words.turn))
    return lay if game.time is Time.RUNNING else [*lay, _("This is the last round.")]


def mending(match: Match, language: Language, names: Sequence[str]) -> list[str]:
    """If the newest event has changed the past: which cards go where, and then the open war, question or end."""
    _, event, previous = language.gettext, match.newest, match.previous
    if not previous or not (headline := _headline(match, language)):
        return []
    if isinstance(event, Undone | Corrected) and event.by_referee:  # The cards still lie there: the new call will do.
        if quiz := open_quiz(match):
            return [headline, Teacher(language, names).question(quiz)]
        is_last = match.last and match.last.number == event.number
        struck_out = [_("That was no round.")] if isinstance(event, Undone) else []
        return [headline, *(Announcer(language, names).news(match) if is_last else struck_out)]
    sentences = [headline]
    before, after, quiz = position_on_table(previous), position_on_table(match), open_quiz(match)
    if _pot(before) > _pot(after) and not after.outcome():
        if quiz:
            sentences.append(_("Leave the last cards lying, and take your other cards back from the middle."))
        elif _pot(after):
            sentences.append(_("Take back the cards that you laid last."))
        else:
            sentences.append(_("Take your own cards back from the middle."))
    for giver, taker, count in handovers(match):
        sentences.append(
            language.ngettext(
                "{giver} gives {taker} {count} card.",
                "{giver} gives {taker} {count} cards.",
                count,
                giver=names[giver],
                taker=names[taker],
            )
        )
    if outcome := match.game.outcome():
        return [*sentences, Announcer(language, names).outcome(outcome)]
    if _pot(after) > _pot(before):
        sentences.append(_("Put the cards of the war back in the middle."))
    if quiz:
        return [*sentences, Teacher(language, names).question(quiz)]
    return [*sentences, _("War!"), *orders(match, language, names)] if _pot(after) else sentences


def handovers(match: Match) -> Iterator[tuple[int, int, int]]:
    """Who gives whom how many cards, if the newest event is a person's mend."""
    event, previous = match.newest, match.previous
    is_mend = isinstance(event, Undone | Corrected | Reverted | Restored | Reseated)
    if not previous or not is_mend or getattr(event, "by_referee", False) or not _moves_cards(match, previous):
        return
    before, after = position_on_table(previous), position_on_table(match)
    gains = [now - earlier for earlier, now in zip(before.score, after.score, strict=True)]
    for giver, taker in permutations(range(len(gains)), 2):
        if (count := min(-gains[giver], gains[taker])) > 0:
            gains[giver], gains[taker] = gains[giver] + count, gains[taker] - count
            yield giver, taker, count


def _pot(game: Game) -> int:
    """How many face-up cards lie in an open war."""
    return 0 if game.has_piles else sum(map(len, game.faces))


def _headline(match: Match, language: Language) -> str | None:
    _ = language.gettext
    match match.newest:
        case Undone(by_referee=True) | Corrected(by_referee=True):
            return _("Sorry, I was wrong.")
        case Reverted() if match.redoable and isinstance(match.redoable.event, Corrected):
            return _("Corrected.")
        case Undone() | Reverted():
            return _("Taken back.")
        case Restored():
            return _("Brought back.")
        case Corrected():
            return _("Corrected.")
        case DeckChanged():
            return _("Now I count with this deck.")
        case Reseated(order=order) if order:
            return _("The seats have changed. The score is corrected.")
    return None


def _moves_cards(match: Match, previous: Match) -> bool:
    """Whether the newest change, or the one that it undoes or redoes, was more than the referee's bookkeeping."""
    action = match.redoable if isinstance(match.newest, Reverted) else match.undoable
    event = action and action.event
    if isinstance(event, Undone):
        event = next(step.move for each in (match, previous) for step in each.steps() if step.number == event.number)
    return event.hand_over if isinstance(event, Reseated) else not isinstance(event, Counted | Recounted | DeckChanged)
