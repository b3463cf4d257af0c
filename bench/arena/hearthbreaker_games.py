"""Times whole games of random moves on Hearthbreaker: hearthbreaker_games.py CHECKOUT GAMES.

As on our side, each game has two random classes with 30 random cards of their own and Neutral ones,
and its time runs from building the decks to a hero's death.
"""

import importlib
import json
import random
import sys
import time
from typing import Any


def main() -> None:
    checkout, games = sys.argv[1], int(sys.argv[2])
    sys.path.insert(0, checkout)
    engine, agents, heroes, constants = (
        importlib.import_module(f"hearthbreaker.{name}")
        for name in ("engine", "agents.basic_agents", "cards.heroes", "constants")
    )
    importlib.import_module("hearthbreaker.cards")
    cards = list(engine.get_cards())
    neutral = constants.CHARACTER_CLASS.ALL
    shelves = {
        own: [type(card) for card in cards if card.character_class in (own, neutral)]
        for own in range(1, 10)
    }

    def deck() -> Any:
        own = random.randint(1, 9)
        chosen = random.sample(shelves[own], 30)
        return engine.Deck([card() for card in chosen], heroes.hero_for_class(own))

    random.seed(0)
    finished, seconds = 0, 0.0
    for _ in range(games):
        start = time.process_time()
        try:
            engine.Game([deck(), deck()], [agents.RandomAgent(), agents.RandomAgent()]).start()
        # Its cards raise errors of every kind. Such a game counts for nothing.
        except Exception:  # noqa: BLE001, S112
            continue
        finished, seconds = finished + 1, seconds + time.process_time() - start
    print(json.dumps({"games": finished, "cpu_seconds": seconds}))


if __name__ == "__main__":
    main()
