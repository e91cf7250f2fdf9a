"""The typed `forecast`."""

from core.chronicle import ChronicleCommand, CommandResult, OpenChronicle
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.forecast.limits import MOST_FIGHTS, USUAL_FIGHTS
from core.forecast.paper_players import ARMS, LEVELS, UNARMED, Level, usual_level
from core.language.grammar import NumberSetting, Setting
from core.language.parser import Form, Verb
from core.language.suggestions import fixed
from core.text.english import counted
from core.text.matching import pick

FIGHTS = NumberSetting("fights", 1, MOST_FIGHTS)
SEED = NumberSetting("seed", 0, 999_999_999)
LEVEL_WORDS = [name.split()[0] for name in LEVELS]
PLAYERS = Setting("players", "|".join(LEVEL_WORDS), fixed(*LEVEL_WORDS))
WEAPONS = Setting("arms", "|".join(ARMS), fixed(*ARMS))


class Forecast(ChronicleCommand):
    fights: int = USUAL_FIGHTS
    seed: int = 0
    # What players on paper are taken to be. Left out, the scene decides.
    players: str = ""
    # What those of them who hold nothing are given.
    arms: str = ""

    def _level(self, play: GameState) -> Level:
        level = pick(self.players, LEVELS.items(), "level of players") if self.players else usual_level(play)
        return level._replace(arms=pick(self.arms or UNARMED, [(name, name) for name in ARMS], "choice of arms"))

    def run(self, play: Transaction) -> None:
        from core.forecast import setup

        setup.check(play)
        level = self._level(play)
        play.data.update(fights=self.fights, seed=self.seed)
        play.data.update(players=self.players and level.name, arms=self.arms and level.arms)
        play.log(f"Plays this fight {counted(self.fights, 'time')}, and changes nothing.")

    def run_on(self, table: OpenChronicle, force: bool) -> CommandResult:
        from core.forecast import report

        return CommandResult(True, *report.forecast(table.state, self.fights, self.seed, self._level(table.state)))


FORECAST = Verb(
    "forecast",
    Form(
        FIGHTS,
        SEED,
        PLAYERS,
        WEAPONS,
        build=lambda v: Forecast(
            fights=v[FIGHTS] or USUAL_FIGHTS, seed=v[SEED] or 0, players=v[PLAYERS] or "", arms=v[WEAPONS] or ""
        ),
    ),
    note=f"[Plays the fight out](forecast.md) {USUAL_FIGHTS} times, and changes nothing. "
    "Gives `fights`, `players_win`, `rounds` and `falls`",
)
VERBS = {FORECAST.name: FORECAST}
