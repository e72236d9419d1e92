"""The real `host` command, and evenings at which it is killed and phones drop out."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from random import Random

import aiohttp

from moonhollow.records.entries import Answered, Source
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.speech import Speech
from tests.party.guests import Guest, until


class Host:
    def __init__(self, home, *flags):
        self._home, self._flags = home, [str(flag) for flag in flags]
        self.start("--port", "0")

    def start(self, *flags):
        command = [sys.executable, "-m", "moonhollow", "host", "--json", *self._flags, *flags]
        environment = os.environ | {"MOONHOLLOW_HOME": str(self._home)}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        )
        self.told = json.loads(self.process.stdout.readline())
        self.url = self.told["url"]

    def kill(self):
        self.process.kill()
        self.process.communicate()


@contextmanager
def hosting(home, *flags):
    host = Host(home, *flags)
    try:
        yield host
    finally:
        host.kill()


class Phone(Guest):
    """As the page does, it comes back and sends the same move again until it has a receipt."""

    def __init__(self, *given):
        super().__init__(*given)
        self.accepted, self._sent = {}, None
        self.asked_again = set()
        """After their receipts. A second answer would hide that the first was lost."""
        self.on_state = self._note_receipt

    def _note_receipt(self, _):
        open_id = self["ask"] and self["ask"]["id"]
        if open_id and (asked := (self["match"]["seat"], open_id)) in self.accepted:
            self.asked_again.add(asked)
        if not self._sent:
            return
        fields = self._sent[1]
        if self["taken"] == fields["ask"]:
            self.accepted[self._seat, fields["ask"]] = fields.get("text", fields.get("choice"))
            self._sent = None
        elif open_id not in (None, fields["ask"]):
            self._sent = None

    async def play_on(self):
        rng, sent_on = Random(self.key), None
        while True:
            await asyncio.sleep(0.1)
            if self.reading.done():
                with suppress(aiohttp.ClientError, OSError):
                    await self.connect()
            elif self["ask"] and not (self._sent and sent_on is self.socket):
                self._seat, self._sent = self["match"]["seat"], self._sent or self.any_move(rng)
                sent_on = self.socket
                await self.send(self._sent[0], **self._sent[1])
            elif (self["result"] or self["lobby"]) and self["me"]["is_leader"]:
                await self.send("start")


async def rough_evening(home, people, disconnections, kills, *flags, seed=0):
    """How many moves were accepted, and those of them that were lost."""
    rng = Random(seed)
    mishaps = rng.sample(["drop"] * disconnections + ["kill"] * kills, disconnections + kills)
    with hosting(home, *flags) as host:
        async with aiohttp.ClientSession() as http:
            url, phones = host.url, [Phone(http, host.url) for _ in range(people)]
            for number, phone in enumerate(phones):
                await (await phone.connect()).join(f"Guest{chr(65 + number)}")
            await phones[0].send("start")
            playing = [asyncio.create_task(phone.play_on()) for phone in phones]
            for mishap in mishaps:
                await asyncio.sleep(rng.uniform(0, 1))
                if mishap == "kill":
                    await until(lambda: any(each["ask"] for each in phones))
                    await asyncio.sleep(rng.uniform(0, 0.3))
                    host.kill()
                    await asyncio.to_thread(host.start)
                    assert host.url == url
                    await until(lambda: not any(each.reading.done() for each in phones))
                else:
                    await until(lambda: not all(each.reading.done() for each in phones))
                    phone = rng.choice([each for each in phones if not each.reading.done()])
                    phone.socket._response.connection.transport.abort()
            await until(lambda: all(len(each.accepted) > 1 for each in phones), 300)
            for task in playing:
                task.cancel()
    paths = [*Library(home).folder.glob("*.jsonl"), *(home / "party").glob("match.jsonl")]
    records = {record.header.started: record for record in map(read_match, paths)}
    recorded = {
        (e.seat, f"{number}/{e.number}"): e.move.text if isinstance(e.move, Speech) else e.move
        for number, started in enumerate(sorted(records), 1)
        for e in records[started].entries
        if isinstance(e, Answered) and e.source is Source.PLAYER
    }
    accepted = {ask: move for phone in phones for ask, move in phone.accepted.items()}
    lost = {ask for ask, move in accepted.items() if recorded.get(ask, ...) != move}
    return len(accepted), sorted(lost.union(*(phone.asked_again for phone in phones)))
