"""Past games and the players' records, as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from companion.language import Language
from companion.match import Match
from companion.match.extras import Fact
from companion.match.medals import medals_of
from companion.match.players import DELETED, player_key
from companion.match.story import Story, story_of
from companion.rules import SUITS, Rank
from companion.rules.words import Skill
from companion.server import views
from companion.server.views import Json
from companion.session.history import Listing
from companion.teaching.progress import Tally, attempts_in, week_of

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


def player(name: str, listing: Listing, tallies: list[Tally], language: Language) -> Json:
    """One player's latest games, and their answers by what was asked and by week, the hardest first."""
    _, record = language.gettext, _records(listing.lines).get(player_key(name), {"won": 0, "played": 0})
    return {
        "record": _("Earlier games are still being counted.")
        if listing.uncounted
        else _("Finished games: {played}. Won: {won}.", **record),
        "games": listing.page()[:GAMES_TO_A_PAGE],
        "medals": _collected(name, listing.lines),
        "progress": _progress(tallies, language),
    }


def _collected(name: str, summaries: list[Json]) -> list[tuple[Json, int]]:
    """Each kind of medal that a player has: their best one, and how many."""
    by_kind = defaultdict(list)
    for summary in summaries:
        for player, medals in zip(summary["players"], summary["medals"], strict=True):
            for medal in medals if player_key(player) == player_key(name) else ():
                by_kind[medal["kind"]].append(medal)
    return [(max(medals, key=lambda medal: medal["count"]), len(medals)) for medals in by_kind.values()]


def _progress(tallies: list[Tally], language: Language) -> Json:
    """Each row has the right answers and those given, for each of the latest weeks and then for all time."""
    week_by_day = {day: week_of(day) for day in {tally.day for tally in tallies}}
    weeks = sorted(set(week_by_day.values()))[-WEEKS_SHOWN:]
    columns = {day: [weeks.index(week), -1] if week in weeks else [-1] for day, week in week_by_day.items()}

    def empty_row() -> list[list[int]]:
        return [[0, 0] for _ in range(len(weeks) + 1)]

    total, rows = empty_row(), defaultdict[tuple[Skill, Fact], list[list[int]]](empty_row)
    for tally in tallies:
        for column in columns[tally.day]:
            for cell in total[column], rows[tally.skill, tally.fact][column]:
                cell[0] += tally.right
                cell[1] += tally.given
    hardest_first = sorted(rows, key=lambda asked: (rows[asked][-1][0] / rows[asked][-1][1], asked))
    return {
        "weeks": [week.isoformat() for week in weeks],
        "total": total,
        "pairs": [{"label": _label(*asked, language), "answers": rows[asked]} for asked in hardest_first],
    }


def _records(summaries: list[Json]) -> dict[str, Json]:
    """By player: the name as it was last spelt, and how many finished games they have played and won."""
    records: dict[str, Json] = {}
    for summary in summaries:
        outcome, keys = (
            summary["outcome"] if len(summary["players"]) > 1 else {},
            [player_key(name) for name in summary["players"]],
        )
        people = {keys[seat]: name for seat, name in enumerate(summary["players"]) if seat != summary["animal_seat"]}
        for key, name in people.items():
            record = records.setdefault(key, {"name": name, "won": 0, "played": 0})
            record["played"] += bool(outcome)
            record["won"] += bool(outcome) and outcome["winner"] is not None and keys[outcome["winner"]] == key
    return {key: record for key, record in records.items() if key != DELETED}


def story(match: Match, language: Language) -> Json:
    told = story_of(match)
    facts = [*_facts(match, told, language), *_lessons(match, language)]
    pictures = [match.setup.extras.picture_at(seat) for seat in range(match.game.players)]
    return views.game(match) | {
        "id": match.start,
        "pictures": pictures,
        "medals": medals_of(match),
        "scores": told.scores,
        "wars": told.wars,
        "facts": facts,
    }


def _facts(match: Match, told: Story, language: Language) -> Iterator[str]:
    _, names, has_piles = language.gettext, match.setup.players, match.game.has_piles
    if len(names) == 1:
        return
    counts = _("Reveals: {reveals}. Piles taken: {wars}.") if has_piles else _("Reveals: {reveals}. Wars: {wars}.")
    yield counts.format(reveals=len(told.scores) - 1, wars=len(told.wars))
    if haul := told.biggest:
        takes = language.ngettext(
            "{name} takes {count} card!", "{name} takes {count} cards!", haul.cards, name=names[haul.winner]
        )
        yield " ".join([_("The biggest pile:") if has_piles else _("The biggest war:"), takes])
    if comeback := told.comeback:
        yield language.ngettext(
            "The comeback: {name} wins after being down to {count} card.",
            "The comeback: {name} wins after being down to {count} cards.",
            comeback.cards,
            name=names[comeback.winner],
        )


def _lessons(match: Match, language: Language) -> Iterator[str]:
    _, attempts = language.gettext, attempts_in(match, date.min)
    for seat in match.setup.extras.answering:
        name, theirs = match.setup.players[seat], [each for each in attempts if each.seat == seat]
        right, given = sum(each.is_right for each in theirs), len(theirs)
        yield _("{name}: {right} of {asked} answers were right.", name=name, right=right, asked=given)
        missed = Counter(_label(each.skill, each.fact, language) for each in theirs if not each.is_right)
        if pairs := [f"{label} (×{times})" for label, times in missed.most_common(CONFUSIONS_SHOWN)]:
            yield _("Worth practising: {pairs}.", pairs=", ".join(pairs))


def _label(skill: Skill, fact: Fact, language: Language) -> str:
    """What a child was asked, in a few signs."""
    _ = language.gettext
    if skill is Skill.ADDING:
        return " + ".join(map(str, fact))
    if skill is Skill.COLOURS:
        return (_("red"), _("black"))[fact[0]]
    signs = [SUITS[each].symbol if skill in (Skill.MATCHING, Skill.SUITS) else Rank(each).code for each in fact]
    if skill is Skill.COMPARING and len(fact) == 1:
        return _("higher than {rank}", rank=signs[0])
    return (" = " if len(set(signs)) == 1 else " – ").join(signs)
