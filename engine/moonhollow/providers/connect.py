"""Making the provider for a profile."""

import pkgutil

from moonhollow.providers.chat import Provider
from moonhollow.providers.profiles import Profile
from moonhollow.providers.service import RetryPolicy

_DIALECTS = {
    "openai": "dialects:OpenAIDialect",
    "anthropic": "dialects:AnthropicDialect",
    "ollama": "dialects:OllamaDialect",
    "claude-code": "claude_code:ClaudeCode",
}
"""By name, so that a command with no model does not wait for the HTTP client and the keyring."""


def connect(profile: Profile, retry: RetryPolicy | None = None) -> Provider:
    """It sends nothing: the first call finds the key, and raises if there is none."""
    if (dialect := profile.service.dialect) == "mock":
        from moonhollow.providers.mock import MockProvider

        return MockProvider()
    make = pkgutil.resolve_name(f"moonhollow.providers.{_DIALECTS[dialect]}")
    provider: Provider = make(profile, retry)
    return provider
