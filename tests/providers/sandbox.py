"""Asking a loopback service."""

import asyncio
from contextlib import ExitStack, aclosing

import pytest

from moonhollow.providers.chat import Message, Request, ServiceError
from moonhollow.providers.connect import connect
from moonhollow.providers.service import RetryPolicy
from tests.providers.loopback import Loopback

KEY = "sk-test-Zq81xWm4Lr70pT5vNb3k"
QUICK = RetryPolicy(deadline=20, first_wait=0.001)
SCHEMA = {
    "type": "object",
    "properties": {"target": {"enum": [2, 3, 5]}},
    "required": ["target"],
    "additionalProperties": False,
}
VOTE = Request(
    (Message("system", "The rules."), Message("user", "请投票, in JSON.")), SCHEMA, 300, "seat-4"
)


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda *script, **options: servers.enter_context(Loopback(*script, **options))


def ask_each(profile, *requests, retry=QUICK):
    async def ask():
        async with aclosing(connect(profile, retry)) as provider:
            return [await provider.complete(request) for request in requests]

    return asyncio.run(ask())


def ask(profile, request=VOTE, retry=QUICK):
    return ask_each(profile, request, retry=retry)[0]


def refusal(profile, retry=QUICK):
    with pytest.raises(ServiceError) as raised:
        ask(profile, retry=retry)
    return raised.value
