"""The real gh against the live tier's stand-in for GitHub, on loopback. Its pull request has four threads, one of them
resolved, a review, a bot's summary and four checks. `feedback` is set beside the calls that agents make for the same
facts, and beside one hand-written GraphQL query for the threads alone. Neither of those shows the current source.
"""

import shlex
import subprocess

from harness import ROOT, Bench, Call

CART = """def total(items):
    subtotal = sum(item.price for item in items)
    tax = subtotal * 0.2
    return round(subtotal + tax)
"""
CLONE = """
git init -q -b topic && git remote add origin https://github.com/acme/shop.git
git add . && git commit -qm 'Add the cart total' && git rev-parse HEAD
"""
THREADS = """api graphql -f query='{ repository(owner: "acme", name: "shop") { pullRequest(number: 7) {
    reviewThreads(first: 100) { nodes { id isResolved isOutdated path line
    comments(first: 20) { nodes { author { login } body } } } } } } }'"""
REPLACED = [
    "pr view 7 --json url,state,isDraft,mergeable,mergeStateStatus,reviewDecision,reviews,comments",
    "pr checks 7",
    "api repos/acme/shop/pulls/7/comments --paginate",
    THREADS,
]
TIMED = {
    "pr view": "pr view 7 --json number,title,state,reviews",
    "pr diff": "pr diff 7",
    "api, filtered": "api repos/acme/shop/pulls/7/comments --jq '.[] | {id, path, body}'",
    "api, 130 comments": "api repos/acme/shop/pulls/8/comments --paginate",
}


def run(bench: Bench) -> None:
    installed = bench.install("gh")
    project = bench.home / "shop"
    project.mkdir()
    (project / "cart.py").write_text(CART)
    head = bench.sh(CLONE, project).strip()
    command = ["node", str(ROOT / "tests/live/safe_gh/github.js"), str(bench.scratch / "record"), head]
    node = bench.env | {"NODE_PATH": str(installed / "node_modules")}
    with subprocess.Popen(command, env=node, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = server.stdout.readline().strip()
        shared = {"PATH": f"{installed}/conda/bin:{bench.env['PATH']}", "GH_TOKEN": "a-stand-in-token"}
        direct = {"GH_HOST": "github.localhost", "HTTP_PROXY": url, "GH_REPO": "acme/shop", "GH_TELEMETRY": "0"}

        def ours(line: str) -> Call:
            return Call(["safe-gh", *shlex.split(line)], project, shared | {"GITHUB_API_URL": url})

        def theirs(line: str) -> Call:
            return Call(["gh", *shlex.split(line)], project, shared | direct, codes=[int(line == "pr checks 7")])

        answers = {
            "safe-gh feedback": [ours("feedback")],
            "gh, four calls": [theirs(line) for line in REPLACED],
            "gh, threads alone": [theirs(THREADS)],
        }
        seen = bench.compare("What blocks the merge", answers, runs=5)
        tokens, replaced = seen["safe-gh feedback"].tokens, seen["gh, four calls"].tokens
        assert tokens and replaced
        bench.target("Tokens of feedback, against the calls that it replaces", tokens / replaced, 0.2, "times")
        for case, line in TIMED.items():
            seen = bench.compare(case, {"safe-gh": ours(line), "gh": theirs(line)})
            bench.target(f"Time of {case}, against gh", seen["safe-gh"].wall_ms / seen["gh"].wall_ms, 1.2, "times")
