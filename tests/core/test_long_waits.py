from unittest.mock import patch

from core.engine import clock


def test_an_hourly_offer_that_is_open_does_not_make_time_pass_hour_by_hour(table):
    for line in ("add Ann", 'apply "Heavy Rain" to scene'):
        assert table.do(line).ok
    with patch.object(clock, "advance", wraps=clock.advance) as advance:
        assert table.do("wait 365 days").ok
    assert [call.args[1] for call in advance.call_args_list] == [3600, 365 * 86400 - 3600]
    assert table.do("get Ann offers").text == "Flooded"
