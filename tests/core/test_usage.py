import pytest

from core import Table, rulesets


@pytest.mark.parametrize("game", rulesets.NAMES)
@pytest.mark.parametrize("verb", ["spend", "gain"])
def test_the_usage_names_the_resources_of_the_game_and_no_others(tmp_path, game, verb):
    with Table.create(tmp_path / "a.chronicle", game) as table:
        words, rules = table.do(verb).text.replace("|", " ").split(), table.now.rules
    assert rules.every_game.resources.intersection(words) == set(rules.resources)
