"""Statistics, worked out from the finished games each time, so that they cannot drift."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from hotletters.play.player import Player
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.store import classic, lite
from hotletters.store.classic import SavedGame


@dataclass(frozen=True)
class LiteStatistics:
    played: int
    won: int
    best_score: int | None
    average_score: float | None
    """Of the games that were won."""


@dataclass(frozen=True)
class Statistics:
    played: int
    won: int
    current_streak: int
    best_streak: int
    distribution: dict[int, int]
    """Wins by the number of guesses, from one to at least six."""
    hinted: int
    lite: LiteStatistics

    @property
    def win_rate(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


def statistics(player: Player) -> Statistics:
    games = _each_puzzle_once(classic.finished(player.database, player.name))
    wins = Counter(len(saved.game.guesses) for saved in games if saved.game.won)
    return Statistics(
        len(games),
        wins.total(),
        *_streaks(games, player.now().date()),
        {count: wins[count] for count in range(1, max([DEFAULT_TRIES, *wins]) + 1)},
        sum(bool(saved.hints) for saved in games),
        _lite_statistics(player),
    )


def _each_puzzle_once(games: list[SavedGame]) -> list[SavedGame]:
    """After an import, a day's puzzle may have been played on two machines. The first counts."""
    return list({saved.puzzle if saved.day else saved.id: saved for saved in games[::-1]}.values())


def _streaks(games: list[SavedGame], today: date) -> tuple[int, int]:
    """Runs of dates with a daily puzzle won. Today does not break one until it is lost."""
    runs: dict[int, int] = {}
    for day in sorted({saved.day.toordinal() for saved in games if saved.day and saved.game.won}):
        runs[day] = runs.get(day - 1, 0) + 1
    played_today = any(saved.day == today for saved in games)
    last = today.toordinal() - (0 if played_today else 1)
    return runs.get(last, 0), max(runs.values(), default=0)


def _lite_statistics(player: Player) -> LiteStatistics:
    games = [saved.game for saved in lite.of_player(player.database, player.name, over=True)]
    scores = [game.score for game in games if game.won]
    average = round(sum(scores) / len(scores), 1) if scores else None
    return LiteStatistics(len(games), len(scores), max(scores, default=None), average)
