"""Calls safe-git through the official MCP client: mcp_client.py MODE SUBCOMMAND... Prints what it saw as JSON."""

import asyncio
import json
import os
import sys

# Only the live tier's own environment has this package, and the linters' does not.
from mcp import Client, StdioServerParameters  # type: ignore[import-not-found, unused-ignore]


async def main(mode: str, subcommands: list[str]) -> None:
    server = StdioServerParameters(command="curbs-mcp", env=dict(os.environ))
    async with Client(server, mode=mode) as client:
        listed = await client.list_tools()
        results = [await client.call_tool("safe-git", {"args": [subcommand]}) for subcommand in subcommands]
        seen = {
            "version": client.protocol_version,
            "tools": [tool.name for tool in listed.tools],
            "results": [result.model_dump(exclude_none=True) for result in results],
        }
    json.dump(seen, sys.stdout)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
