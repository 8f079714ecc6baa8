"""The bot as people in a channel meet it."""

import asyncio
import re
import time

import pytest

pytest.importorskip("simcord")

import discord
from guild import Browser, Member, in_a_guild, parts, text
from simcord.actors import _component_interaction

from taverndice.chat.bot import channel, client, courier
from taverndice.games.rules_files import read_rules
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.people.places import SaveVariant
from taverndice.tavern.play.dealing.start_and_end import Abandon
from taverndice.tavern.rows import discord_rows


async def three_at(guild, game):
    await guild.open(game)
    return await guild.join("Ada"), await guild.join("Bram"), await guild.phone("Cora")


async def press_again(guild, member, old, label):
    """A press that was made on a message as it used to be, and arrives only now."""
    (button,) = (part for part in parts(old) if part.get("label", "").startswith(label))
    stored = guild.env.backend.get_message(guild.channel.id, old.id)
    await _component_interaction(
        member.actor, stored, {"custom_id": button["custom_id"], "component_type": 2}
    )
    await guild.settle()


async def ready_a_nudge(guild, cheat, check):
    await guild.gm.ask("More", "Allow tricks")
    made = len(guild.traffic)
    await cheat.ask("Nudge")
    assert "Your nudge is ready" in cheat.seat
    assert not guild.traffic[made:]
    guild.secret_dice.faces = [check]


def told_of_the_nudge(guild, *members):
    """The channel, or these people in private, at any time."""
    seen = [call.json for call in guild.traffic]
    seen += [text(message) for member in members for message in member.private]
    return re.search("nudges|nudge works|fingertip", repr(seen))


def mentions(guild):
    posts = (call.json for call in guild.env.http_requests if call.json and "content" in call.json)
    return [
        user for message in posts for user in message.get("allowed_mentions", {}).get("users", ())
    ]


@in_a_guild
async def test_an_evening_of_crabjack(guild):
    ada, bram, cora = await three_at(guild, "Crabjack")
    message = guild.message.id
    await ada.press("Bet 10 gp")
    await bram.press("Bet 10 gp")
    guild.dice.faces = [3, 2]
    await ada.press("d6")
    await bram.press("d6")  # the same button, in his own game
    assert "**3** of 11" in guild.table and "**2** of 11" in guild.table
    await ada.press("Hint")
    assert "> d4:" in ada.seat and "d4:" not in guild.table

    await bram.ask("More", "Pause for side bets")
    await ada.press("d4")
    await bram.press("Ada rolls even")
    await cora.press("Take it")
    await ready_a_nudge(guild, ada, check=20)
    await guild.restart()
    guild.dice.faces = [3]
    await ada.press("Roll")
    assert "Your nudge works" in ada.seat and not told_of_the_nudge(guild, bram)
    assert guild.message.id == message and "On target!" in guild.table
    assert sorted(guild.lines) == [
        "Paid: Ada +5 gp and The house −5 gp.",
        "Side bet: Bram wins 1 gp from Cora.",
    ]

    await cora.press("Bet 10 gp")
    for who in (cora, bram):
        guild.dice.faces = [12]
        await who.press("d12")
        await who.press("Roll")
    assert "Paid: Cora −10 gp and The house +10 gp." in guild.lines
    await bram.ask("More", "Cash out")
    assert "For your character sheet" in bram.seat and "−9 gp" in bram.seat
    assert "sheet" not in guild.table


@in_a_guild
async def test_an_evening_of_kings_dice(guild):
    ada, bram, cora = await three_at(guild, "King's Dice")
    await guild.gm.ask("More", "Close the table")
    assert "This table has closed" in text(guild.public[-1])
    await guild.gm.slash()
    await guild.gm.press(
        "King's Dice: variants", guild.gm.private[-1], rules="King's Dice", stake="20 gp"
    )
    for who in (ada, bram, cora):
        await who.press("I’m in for 20 gp")
    await guild.page.do("start", table=2, first=(await cora.view())["me"]["id"])
    guild.dice.faces = [7]
    await cora.press("Roll")
    assert mentions(guild) == [ada.actor.id]
    await bram.press("2")
    assert "not yours to press" in bram.seat
    await ada.press("2")
    await guild.restart()
    await bram.press("20")
    await ada.ask("More", "Pause for side bets")
    await cora.press("1")
    assert mentions(guild) == [ada.actor.id, bram.actor.id, ada.actor.id, bram.actor.id]
    await cora.press("Ada rolls odd")
    await bram.press("Take it")

    await ready_a_nudge(guild, ada, check=20)
    guild.dice.faces = [2, 4]
    await ada.press("Roll")
    assert "**Ada** · 18 dice · has rolled 2" in guild.table and "**7**" not in guild.table
    assert "`3` `4` = **7**, on the target" in ada.seat and "on the target" not in bram.seat
    await cora.press("Roll")
    await bram.press("Roll")
    assert len(mentions(guild)) == 4 and not told_of_the_nudge(guild, bram)
    assert guild.lines[0] == "Side bet: Cora wins 2 gp from Bram."
    assert guild.lines[1:] == ["Paid: Ada +22 gp, Bram −20 gp and Cora −2 gp."]
    await ada.ask("More", "Cash out")
    assert "+22 gp" in ada.seat


@in_a_guild
async def test_a_witness_accuses_and_the_game_master_rules(guild):
    ada, bram, _ = await three_at(guild, "Crabjack")
    await ada.press("Bet 10 gp")
    await ready_a_nudge(guild, ada, check=5)
    guild.dice.faces = [6]
    await ada.press("d8")
    assert "You saw Ada nudge a die" in bram.seat and told_of_the_nudge(guild, bram)
    assert not told_of_the_nudge(guild)
    await bram.press("Accuse Ada", bram.private[-1])
    assert "Bram accuses Ada" in guild.table and "Bram accuses Ada" in guild.gm.seat
    await guild.gm.ask("Forfeit")
    assert guild.lines[-1] == "Ada forfeits the game: Ada −10 gp and The house +10 gp."


@in_a_guild
async def test_only_a_fresh_code_makes_a_game_master(guild):
    boss = guild.server.create_role("Boss", permissions=discord.Permissions(administrator=True))
    admin = Member(guild, "admin", roles=[boss])
    await admin.slash()
    assert "The game master opens one" in admin.seat
    await admin.slash(code=await guild.setting("code"))
    assert "wrong, used or too old" in admin.seat

    code = await guild.code()
    guild.service._code_ends = time.time() - 1
    await guild.gm.slash(code=code)
    assert "wrong, used or too old" in guild.gm.seat
    code = await guild.code()
    await guild.gm.slash(code=f" {code[:4]} {code[4:].lower()}")
    assert "Open a table" in guild.gm.seat and "mara is the game master" in await guild.page.text()
    await admin.slash(code=code)
    assert "wrong, used or too old" in admin.seat and not guild.public

    await guild.restart()
    await guild.gm.press("Crabjack", guild.gm.private[-1])
    await guild.gm.ask("More")
    old = guild.gm.private[-1]
    assert "Connect" not in text(old) and "Post results" not in text(old)
    await guild.runtime.change(lambda one: one.do(access.OpenUp(new_link=True)))
    await press_again(guild, guild.gm, old, "Close the table")
    assert "not yours to press" in guild.gm.seat and "[Join]" in guild.table


@in_a_guild
async def test_the_game_master_nods_undoes_calls_time_and_closes_up(guild):
    ada, bram, _ = await three_at(guild, "King's Dice")
    for label, who in (("I’m in", ada), ("I’m in", bram), ("Start", ada)):
        await who.press(label)
    dara = await guild.join("Dara", "12 gold")
    assert "Waiting for the game master" in dara.seat
    assert "Dara wants to come in with 12 gp" in guild.gm.seat and "Dara w" not in guild.table
    await guild.gm.press("Allow", guild.gm.private[-1])
    assert "Dara: 12 gp" in dara.seat

    await guild.env.advance_time(15 * 60 + 1)  # so no interaction can be followed up
    thief = await guild.join("ada")
    direct = guild.gm.actor.user.dm_channel.last_message
    assert "wants to be Ada" in text(direct)
    await guild.gm.actor.user.click(direct, label="Refuse")
    await guild.settle()
    assert "says no" in thief.seat

    await guild.gm.ask("Roll")
    await guild.gm.ask("Undo")
    assert any("takes back" in line for line in guild.lines)
    await guild.gm.ask("More", "Call time now")
    assert any(line.startswith("Time is called") for line in guild.lines)
    await guild.gm.ask("More", "Close up")
    assert "This table has closed" in "".join(map(text, guild.public))
    assert "cashed out" in text(dara.actor.user.dm_channel.last_message)


@in_a_guild
async def test_real_dice_and_pawning(guild):
    ada, _, _ = await three_at(guild, "Crabjack")
    await ada.press("Bet it", stake="lots")
    assert "lots" in ada.seat and "bets" not in guild.table
    await ada.press("Bet it", stake="2gp")
    await guild.gm.ask("More", "Allow real dice")
    await ada.press("d8")
    await ada.press("7")
    assert guild.lines == ["Paid: Ada +1 gp and The house −1 gp."]

    await ada.ask("More", "Pawn something", thing="a *ring*")
    await guild.gm.press("Name its worth", guild.gm.private[-1], amount="5", lender="The house")
    assert "Ada: 106 gp" in ada.seat and r"a \*ring\*" in guild.table
    await ada.ask("More", "Repay The house")
    assert "Ada: 101 gp" in ada.seat


@in_a_guild
async def test_a_debt_from_the_asking_to_its_end(guild):
    await guild.open("Crabjack")
    ada, bram = await guild.join("Ada", "0"), await guild.join("Bram")
    await ada.ask("Pawn something", thing="an axe")
    await guild.gm.ask("Name its worth", amount="40", lender="Bram", repay="50")
    await bram.ask("Lend it")
    assert "Ada: 40 gp" in ada.seat and "Bram: 60 gp" in bram.seat
    await bram.ask("More", "Cash out")
    await ada.ask("More", "Repay Bram 40 gp")
    await bram.ask("I’ve written it down")
    assert "Bram +40 gp, and is owed 10 gp by Ada" in bram.seat
    await guild.gm.ask("More", "Pass it on", to="Silas Quill")
    await ada.ask("More")
    assert "You owe Silas Quill 10 gp, against an axe." in ada.seat
    await guild.gm.ask("More", "Seize an axe")
    await ada.ask("More", "Cash out")
    await ada.ask()
    assert "loses an axe to Silas Quill" in ada.seat


@in_a_guild
async def test_a_stale_or_repeated_press_counts_once(guild):
    ada, bram, cora = await three_at(guild, "Crabjack")
    await ada.press("Bet 10 gp")
    before, guild.dice.faces = guild.message, [2, 2]
    await ada.press("d4")
    await press_again(guild, ada, before, "d6")
    assert "**2** of 11" in guild.table and "moved on" in ada.seat

    await bram.ask("Pause for side bets")
    await ada.press("d6")
    guild.env.inject_error("PATCH", "/channels/*", status=403, times=None)
    guild.env.inject_error("POST", "/channels/*", status=403, times=None)
    for _ in range(2):  # the channel still shows the offer as one to be made
        await bram.press("Ada rolls even")
    assert sum(line["event"] == "bet-offered" for line in (await cora.view())["log"]) == 1


@in_a_guild
async def test_a_double_tap_counts_once_where_games_share_a_button(guild, monkeypatch):
    monkeypatch.setattr(channel, "DOUBLE_TAP", 60)
    twins = read_rules({"game": "crabjack", "name": "Twins", "dice": "3d6"})
    await guild.runtime.change(lambda one: one.do(SaveVariant(place=1, rules=twins)))
    await guild.gm.slash(code=await guild.code())
    await guild.gm.press("Crabjack: variants", guild.gm.private[-1], rules="Twins, at The house")
    ada, bram = await guild.join("Ada"), await guild.join("Bram")
    await bram.press("Bet 10 gp")
    await ada.press("Bet 10 gp")
    guild.dice.faces = [2, 3]
    for _ in range(2):
        await ada.press("d6")
    assert "**2** of 11" in guild.table
    monkeypatch.setattr(channel, "DOUBLE_TAP", 0)
    await ada.press("d6")
    assert "**5** of 11" in guild.table


@in_a_guild
async def test_nobody_waits_for_discord_and_the_channel_catches_up(guild, monkeypatch):
    _, _, cora = await three_at(guild, "Crabjack")
    request, answering = guild.bot.http.request, asyncio.Event()

    async def slow(*asked, **keys):
        await answering.wait()
        return await request(*asked, **keys)

    monkeypatch.setattr(guild.bot.http, "request", slow)
    monkeypatch.setattr(courier, "FIRST_PAUSE", 0.01)
    guild.env.inject_error("POST", "/channels/*", status=503)
    guild.env.inject_error("PATCH", "/channels/*", status=429)
    made = len(guild.traffic)
    for _ in range(4):
        guild.dice.faces = [7]
        await cora.press("Bet", settle=False)
        await cora.press("d8", settle=False, then_roll=True)
    assert "Cora" not in guild.table.partition("-#")[0]
    answering.set()
    await guild.settle()
    assert guild.lines == ["Paid: Cora +5 gp and The house −5 gp."] * 4
    assert "On target!" in guild.table and len(guild.traffic[made:]) < 8
    assert "not answering" not in await guild.page.text()


@pytest.mark.parametrize("sleeps", ["before", "after"])
def test_a_press_means_what_is_on_show_while_an_edit_sleeps(sleeps, db, caplog, monkeypatch):
    async def scene(guild):
        ada, bram, _ = await three_at(guild, "Crabjack")
        await bram.press("Bet 10 gp")
        request, woken = guild.bot.http.request, asyncio.Event()

        async def limited(route, **keys):
            if route.method == "PATCH" and sleeps == "before":
                await woken.wait()
            answer = await request(route, **keys)
            if route.method == "PATCH":
                await woken.wait()
            return answer

        monkeypatch.setattr(guild.bot.http, "request", limited)
        monkeypatch.setattr(guild.env, "settle", lambda **_: asyncio.sleep(0.05))
        monkeypatch.setattr(guild.env, "_settle_internal", lambda **_: asyncio.sleep(0.05))
        guild.dice.faces = [2, 3]
        await ada.press("Bet 10 gp")
        await (ada if sleeps == "after" else bram).press("d6")
        log = [line["text"] for line in (await guild.page.view())["log"]]
        woken.set()
        assert f"{'Ada' if sleeps == 'after' else 'Bram'} rolls 2 on the d6" in log[-1]

    in_a_guild(scene)(db, caplog, monkeypatch)


@in_a_guild
async def test_a_message_is_replaced_before_discord_throttles_its_edits(guild):
    ada, _, _ = await three_at(guild, "Crabjack")
    first = guild.message.id
    await guild.env.advance_time(50 * 60)
    await ada.press("Bet")
    assert guild.message.id == first
    await guild.env.advance_time(10 * 60)
    guild.dice.faces = [2, 2]
    await ada.press("d6")
    second = guild.message.id
    guild.env.inject_error("PATCH", "/channels/*", status=429, code=30046, times=None)
    await ada.press("d4")
    assert first < second < guild.message.id and "**4** of 11" in guild.table


@in_a_guild
async def test_a_lost_channel_leaves_no_notice(guild):
    _, _, cora = await three_at(guild, "Crabjack")
    guild.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await cora.press("Bet")
    assert "may no longer write" not in await guild.page.text()
    assert not await guild.runtime.read(discord_rows.showings)


@in_a_guild
async def test_the_notice_of_a_missing_permission_goes_when_its_table_closes(guild):
    await guild.open("Crabjack")
    guild.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await guild.phone("Cora")
    await guild.page.do("start", table=1, person=2)
    assert "may no longer write" in await guild.page.text()
    await guild.page.do("close-up", games="return")
    assert "may no longer write" not in await guild.page.text()


@in_a_guild
async def test_another_programs_buttons_are_left_to_it(guild):
    await guild.open("Crabjack")
    stored = guild.env.backend.get_message(guild.channel.id, guild.message.id)
    theirs = {"custom_id": "weather:today", "component_type": 2}
    assert not (await _component_interaction(guild.gm.actor, stored, theirs)).acknowledged


@in_a_guild
async def test_results_outlive_a_restart_and_the_table_stays_in_sight(guild):
    ada, _, _ = await three_at(guild, "Crabjack")
    await ada.press("Bet")

    def abandon():
        tavern = open_campaign(guild.path)
        tavern.do(Abandon(game=1))
        tavern.db.close()

    await guild.restart(abandon)
    await guild.restart()
    assert guild.lines == ["The game is abandoned, and every stake goes back."]
    for _ in range(channel.BURIED):
        guild.dice.faces = [7]
        await ada.press("Bet")
        await ada.press("d8")
    assert guild.public[-1].id == guild.message.id and not mentions(guild)
    await ada.ask()
    guild.env.backend.delete_message(guild.channel.id, guild.message.id)
    await ada.press("Bet", ada.private[-1])
    assert "Which die?" in guild.table


@in_a_guild
async def test_a_busy_campaign_is_answered_in_time(guild, monkeypatch):
    await guild.open("Crabjack")
    monkeypatch.setattr(client, "PATIENCE", 0)
    busy = asyncio.create_task(guild.runtime.read(lambda _: time.sleep(0.3)))
    await asyncio.sleep(0)
    ada = Member(guild, "ada")
    done = await ada.actor.click(guild.message, label="Join")
    assert "busy" in done.response.content and done.ephemeral
    await busy


@in_a_guild
async def test_names_stay_text_and_call_nobody(guild):
    await guild.open("Crabjack")
    other = Member(guild, "other")
    rogue = await guild.join(f"@everyone **<@{other.actor.id}>")
    await guild.page.do("start", table=1, person=2)
    assert mentions(guild) == [rogue.actor.id]
    guild.dice.faces = [7]
    await rogue.press("d8")
    said = "\n".join([*map(text, guild.public), rogue.seat])
    assert "everyone" in said and not re.search(r"@everyone|<@\d|(?<!\\)\*\*\\?<", said)
    sent = [
        call.json.get("data", call.json)
        for call in guild.env.http_requests
        if type(call.json) is dict
    ]
    messages = [
        message
        for message in sent
        if "title" not in message and message.keys() & {"content", "components"}
    ]
    assert messages and all(message["allowed_mentions"]["parse"] == [] for message in messages)


@in_a_guild
async def test_a_users_token_is_random_and_never_sent(guild):
    ada, _, _ = await three_at(guild, "Crabjack")
    sql = "SELECT token FROM discord_users"
    tokens = await guild.runtime.read(lambda one: [token for (token,) in one.db.rows(sql)])
    assert len(set(tokens)) == 2 and min(map(len, tokens)) == len(access.new_token())
    secrets = [*tokens, await guild.setting("secret")]
    assert not [secret for secret in secrets if secret in repr(guild.env.http_requests)]
    assert "error" in await Browser(guild, ada.actor.id).view()


@in_a_guild
async def test_it_asks_for_little_and_names_what_it_lacks(guild):
    (invitation,) = guild.invitations
    assert f"permissions={1 << 10 | 1 << 11 | 1 << 38}" in invitation
    assert guild.bot.intents == discord.Intents(guilds=True)
    mute = {guild.bot.user: discord.PermissionOverwrite(send_messages=False)}
    loud, guild.channel = guild.channel, guild.server.create_text_channel("hush", overwrites=mute)
    await guild.open("Crabjack")
    assert "lacks Send Messages here" in guild.gm.seat
    assert not (await guild.page.view())["table"]

    await guild.bot.get_channel(loud.id).create_thread(
        name="back room", type=discord.ChannelType.public_thread
    )
    (guild.channel,) = loud.threads
    await guild.page.do("open", rules="crabjack")
    await guild.gm.slash()
    await guild.gm.press("1. Crabjack", guild.gm.private[-1])
    await (await guild.join("Ada")).press("Bet")
    assert "Which die?" in guild.table
