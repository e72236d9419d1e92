"""The peer that speed is measured against: TextArena's Secret Mafia, with random moves."""

from random import Random

import textarena
from textarena.envs.SecretMafia.env import Phase

SEATS = 9


class Peer:
    """The board of `village9`. Like our random player, it says nothing and spares its pack."""

    def __init__(self) -> None:
        self._env = textarena.make("SecretMafia-v0-raw", discussion_rounds=1)
        self._rng = Random(0)

    def play(self, seed: int) -> None:
        env, done = self._env, False
        env.reset(SEATS, seed)
        while not done:
            player, _ = env.get_observation()
            done, _ = env.step("" if env.phase is Phase.DAY_DISCUSSION else self._aim(player))
        assert env.state.rewards, "a side has won"

    def _aim(self, player: int) -> str:
        env = self._env
        alive = env.state.game_state["alive_players"]
        if env.phase is Phase.NIGHT_MAFIA:
            targets = [seat for seat in alive if env.player_roles[seat] != "Mafia"]
        else:
            targets = [seat for seat in alive if seat != player]
        return f"[{self._rng.choice(targets)}]"
