"""Says why a reveal that lies there can't be called."""

from dataclasses import replace

from companion.rules import FULL_DECK
from companion.sightings import DARK, FEWEST_PIXELS, Showing
from companion.table.doubts import Doubt, Question, Trouble
from companion.table.hypotheses import Reveal
from companion.table.policy import Policy


def doubt_of(policy: Policy, t: float) -> Doubt | None:
    """`None` unless a whole reveal has lain there uncalled for a while."""
    lying = [(each.chance, each.lying) for each in policy.accounts if each.lying and policy.is_untold(each.lying)]
    if sum(chance for chance, _ in lying) < 0.5:
        return None
    likeliest = lying[0][1]
    reveal, parameters = likeliest.reveal, likeliest.reveal.position.parameters
    if t - reveal.t < parameters.patience:
        return None
    rivals = [(chance, each.reveal) for chance, each in lying if not each.agrees_with(likeliest)]
    same_cards = [(chance, other) for chance, other in rivals if other.tracks == reveal.tracks]
    reading = sum(chance for chance, other in same_cards if other.seating == reveal.seating)
    seating = sum(chance for chance, _ in same_cards) - reading
    playing = 1 - policy.support(likeliest) - reading - seating
    if reading >= max(seating, playing) or not likeliest.call or reveal.is_burnt_away:
        return _why_unreadable(reveal)
    # Whose the cards are, and whether they make a reveal, is mostly settled by their being taken.
    if t - reveal.t < parameters.patience + (reveal.position.habits.pause or parameters.patience):
        return None
    if seating > playing:
        return Doubt(Trouble.WHOSE)
    return Doubt(Trouble.OUT_OF_STEP if reveal.position.game.has_piles else Trouble.ASIDE)


def when_burnt_out(doubt: Doubt) -> Doubt:
    """In a burnt-out picture, that is why a card can't be found or read."""
    is_explained = doubt.trouble in (Trouble.UNSEEN, Trouble.UNREADABLE, Trouble.COVERED)
    return replace(doubt, trouble=Trouble.BRIGHT) if is_explained else doubt


def _why_unreadable(reveal: Reveal) -> Doubt:
    laid = min(reveal.laid, key=lambda each: (not each.is_burnt_away, each.chances.max()))
    sighting, deck, risk = laid.views[-1].sighting, reveal.position.game.rules.cards, reveal.position.parameters.risk
    if any((card := each.views[0].sighting.card) and card not in deck for each in reveal.laid):
        return Doubt(Trouble.NOT_IN_DECK)
    causes = {
        Trouble.JOKER: sighting.showing is Showing.JOKER,
        Trouble.DARK: sighting.light < DARK,
        Trouble.FAR: sighting.width < FEWEST_PIXELS,
        Trouble.COVERED: not sighting.on_top,
    }
    is_known = (each is not laid and each.chances.max() > 1 - risk and not each.is_burnt_away for each in reveal.laid)
    read = (
        FULL_DECK[each.chances.argmax()] if known else None for each, known in zip(reveal.laid, is_known, strict=True)
    )
    likely = tuple(card for chance, card in laid.likeliest(0)[:3] if chance > risk / 2)
    trouble = next((trouble for trouble, holds in causes.items() if holds), Trouble.UNREADABLE)
    return Doubt(trouble, laid.seat, Question(reveal.in_order(tuple(read)), likely, sighting.corners))
