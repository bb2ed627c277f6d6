"""Past games and the players' records, as JSON."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from companion.language import Language
from companion.match import Match
from companion.match.players import DELETED, player_key
from companion.match.story import Story, story_of
from companion.rules import Rank
from companion.server import views
from companion.server.views import Json
from companion.session.history import Listing
from companion.speech.announcer import rank_name
from companion.speech.teacher import Teacher
from companion.teaching import results
from companion.teaching.progress import Attempt, Tally, by_pair, tally, week_of

GAMES_TO_A_PAGE = 20
CONFUSIONS_SHOWN = 5
WEEKS_SHOWN = 5


def games(listing: Listing, before: int | None) -> Json:
    """One page of the list, and the tally of all finished games once every one is counted."""
    page = listing.page(before)[:GAMES_TO_A_PAGE]
    ranking = sorted(_records(listing.lines).values(), key=lambda record: (-record["won"], record["name"]))
    return {
        "games": page,
        "has_more": bool(page) and page[-1]["id"] > listing.oldest,
        "tally": [] if listing.uncounted else [record for record in ranking if record["played"]],
        "uncounted": len(listing.uncounted),
    }


def player(name: str, listing: Listing, attempts: list[Attempt], language: Language) -> Json:
    """One player's latest games, and their answers by pair of ranks and by week, the hardest pairs first."""
    _, record = language.gettext, _records(listing.lines).get(player_key(name), {"won": 0, "played": 0})
    weeks = sorted({week_of(day) for day in {attempt.day for attempt in attempts}})[-WEEKS_SHOWN:]
    pairs = sorted(by_pair(attempts).items(), key=lambda item: (whole := tally(item[1])).right / whole.given)
    return {
        "record": _("Earlier games are still being counted.")
        if listing.uncounted
        else _("Finished games: {played}. Won: {won}.", **record),
        "games": listing.page()[:GAMES_TO_A_PAGE],
        "progress": {
            "weeks": [week.isoformat() for week in weeks],
            "total": _tallies(attempts, weeks),
            "pairs": [
                {"ranks": [Rank(rank).code for rank in pair], "answers": _tallies(tried, weeks)}
                for pair, tried in pairs
            ],
        },
    }


def _tallies(attempts: list[Attempt], weeks: list[date]) -> list[Tally]:
    """For each of these weeks, and then for all time."""
    by_week = defaultdict(list)
    for attempt in attempts:
        if attempt.day >= weeks[0]:
            by_week[week_of(attempt.day)].append(attempt)
    return [*(tally(by_week[week]) for week in weeks), tally(attempts)]


def _records(summaries: list[Json]) -> dict[str, Json]:
    """By player: the name as it was last spelt, and how many finished games they have played and won."""
    records: dict[str, Json] = {}
    for summary in summaries:
        outcome, keys = summary["outcome"], [player_key(name) for name in summary["players"]]
        for key, name in dict(zip(keys, summary["players"], strict=True)).items():
            record = records.setdefault(key, {"name": name, "won": 0, "played": 0})
            record["played"] += bool(outcome)
            record["won"] += bool(outcome) and outcome["winner"] is not None and keys[outcome["winner"]] == key
    return {key: record for key, record in records.items() if key != DELETED}


def story(match: Match, language: Language) -> Json:
    told = story_of(match)
    facts = [*_facts(match, told, language), *_lessons(match, language)]
    return views.game(match) | {"id": match.start, "scores": told.scores, "wars": told.wars, "facts": facts}


def _facts(match: Match, told: Story, language: Language) -> Iterator[str]:
    _, names, is_pasha = language.gettext, match.setup.players, match.setup.game == "pasha"
    counts = _("Reveals: {reveals}. Piles taken: {wars}.") if is_pasha else _("Reveals: {reveals}. Wars: {wars}.")
    yield counts.format(reveals=len(told.scores) - 1, wars=len(told.wars))
    if haul := told.biggest:
        takes = language.ngettext(
            "{name} takes {count} card!", "{name} takes {count} cards!", haul.cards, name=names[haul.winner]
        )
        yield " ".join([_("The biggest pile:") if is_pasha else _("The biggest war:"), takes])
    if comeback := told.comeback:
        yield language.ngettext(
            "The comeback: {name} wins after being down to {count} card.",
            "The comeback: {name} wins after being down to {count} cards.",
            comeback.cards,
            name=names[comeback.winner],
        )


def _lessons(match: Match, language: Language) -> Iterator[str]:
    _, teacher = language.gettext, Teacher(language, match.setup.players)
    for seat, result in results(match).items():
        name = match.setup.players[seat]
        yield _("{name}: {right} of {asked} answers were right.", name=name, right=result.right, asked=result.asked)
        pairs = [
            " – ".join(
                rank_name(language, each) if isinstance(each, Rank) else teacher.suit_name(each) for each in pair
            )
            + f" (×{times})"
            for pair, times in result.confused.most_common(CONFUSIONS_SHOWN)
        ]
        if pairs:
            yield _("Worth practising: {pairs}.", pairs=", ".join(pairs).lower())
