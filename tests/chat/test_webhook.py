import asyncio
import logging
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stand_ins import TOKEN, Channel

from taverndice.chat import webhook
from taverndice.chat.markup import plain
from taverndice.chat.webhook import Webhook, read_address
from taverndice.core.errors import TavernError

LIMITED = {"message": "You are being rate limited.", "retry_after": 0.2, "global": False}


@pytest.fixture
def channel(monkeypatch, caplog):
    monkeypatch.setattr(webhook, "FIRST_PAUSE", 0.05)
    caplog.set_level(logging.DEBUG)
    with Channel() as made:
        yield made
    assert TOKEN not in "".join(record.getMessage() for record in caplog.get_records("call"))


def posted(channel, *bursts):
    """Post each burst of lines once the last has gone. Gives what was reported."""

    async def post():
        hook = Webhook(read_address(channel.address), reports.append)
        running = asyncio.create_task(hook.run())
        for burst in bursts:
            for line in burst:
                hook.post(line)
            idle = asyncio.create_task(hook.idle.wait())
            await asyncio.wait([running, idle], timeout=20, return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            reports.append(str(running.exception()))

    reports = []
    asyncio.run(post())
    assert TOKEN not in "".join(reports)
    return reports


def test_a_backlog_goes_in_order_in_few_messages_that_mention_nobody(channel):
    lines = [f"Game {number} is paid to {'🎲' * 40}." for number in range(100)]
    posted(channel, lines)
    assert channel.lines == lines
    assert len(channel.posts) == 6
    assert all(post["allowed_mentions"] == {"parse": []} for post in channel.posts)


@pytest.mark.parametrize("mark", "*🎲@")
def test_a_line_too_long_for_a_message_is_split(channel, mark):
    posted(channel, [mark * 4_500])
    assert "".join(channel.lines) == plain(mark * 4_500)


@pytest.mark.parametrize(
    ("reply", "wait", "said"),
    [
        ((429, {}, LIMITED), 0.2, "asks for a pause"),
        ((429, {"Retry-After": "1"}, None), 1, "asks for a pause"),
        ((429, {"Retry-After": "soon"}, ["odd"]), 0.05, "asks for a pause"),
        ((403, {}, {"code": 40333}), 0.05, "blocking posts (403)"),
        ((403, {}, {"code": 160005}), 0.05, "blocking posts (403)"),
        ((502, {}, None), 0.05, "has a fault (502)"),
        ((None, {}, None), 0.05, "cannot be reached"),
    ],
)
def test_trouble_is_reported_and_waited_out_and_nothing_is_lost(channel, reply, wait, said):
    channel.script = [reply]
    reports = posted(channel, ["one"], ["two"])
    assert channel.lines == ["one", "two"]
    assert channel.times[1] - channel.times[0] >= wait
    assert said in reports[0]
    assert reports[1:] == ["", ""]


def test_pauses_grow_while_discord_is_down(channel):
    channel.script = [(503, {}, None)] * 3
    posted(channel, ["one"])
    gaps = [later - sooner for sooner, later in pairwise(channel.times)]
    assert all(gap >= least for gap, least in zip(gaps, [0.05, 0.1, 0.2], strict=True))


def test_a_spent_allowance_is_waited_for_before_any_429(channel):
    channel.script = [(204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}, None)]
    posted(channel, ["one"], ["two"])
    assert channel.times[1] - channel.times[0] >= 0.2


def test_a_refused_post_holds_up_no_other(channel):
    channel.script = [(400, {}, {"code": 50035})]
    assert "refused a post" in posted(channel, ["one"], ["two"])[0]
    assert channel.lines == ["two"]


@pytest.mark.parametrize("status", [401, 404, 307])
def test_a_webhook_that_is_gone_is_not_tried_again_or_followed(channel, status):
    channel.script = [(status, {"Location": channel.address}, None)]
    assert "nothing more is posted" in posted(channel, ["one"], ["two"])[0]
    assert len(channel.times) == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            " <https://Discord.com/api/webhooks/1/a-B_c/>\n",
            "https://discord.com/api/v10/webhooks/1/a-B_c?wait=true",
        ),
        (
            "https://ptb.discord.com/api/v6/webhooks/1/a?thread_id=2",
            "https://ptb.discord.com/api/v10/webhooks/1/a?thread_id=2&wait=true",
        ),
        ("https://chat.test/hook", "https://chat.test/hook"),
        ("http://[::1]:81/hook", "http://[::1]:81/hook"),
    ],
)
def test_addresses_as_they_are_pasted(typed, meant):
    assert read_address(typed) == meant


@pytest.mark.parametrize(
    "start",
    [
        "",
        "https:///",
        "https://chat.test:99999/",
        "http://chat.test/",
        "http://127.0.0.1.chat.test/",
        "http://discord.com/api/webhooks/1/",
        "https://discord.com/channels/1/",
        "https://discord.gg/",
        "https://www.Discord.gg./",
        "https://discord.com/invite/",
        "https://discord.new/",
        "https://[/",
        "https://chat.test/\udc80",
        "ftp://localhost/",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(start):
    with pytest.raises(TavernError, match="not a webhook's address") as refusal:
        read_address(start + TOKEN)
    assert TOKEN not in str(refusal.value)


@given(st.text("ab1 \n.\\*_~`|[]()<>@#-+:/"))
def test_plain_text_reads_back_as_it_was_with_no_mark_left_live(text):
    shown = plain(text)
    assert re.sub(r"\\(.)|\u200b", r"\1", shown) == text
    live = re.sub(r"\\.", "x", shown)
    assert not re.search(r"(?m)[*_~`|<\[]|://|@\w|^ *([#>-]|\d+\. )", live)
