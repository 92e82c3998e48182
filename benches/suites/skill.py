"""The skill that `curbs init` installs in a scratch home, counted in o200k tokens.

An agent always has the front matter in its context, and reads the rest when it uses the skill.
Each recipe adds one line. With `--unattended`, the agent also always has a table of what to run instead.
"""

from harness import Bench, Call, tokens

RECIPE = """
[recipes.deploy{number}]
description = "Deploy one service to staging"
run = ["kubectl", "rollout", "restart", "deployment/{{service}}"]
params.service = {{ one_of = ["api", "web"] }}
"""
RECIPES = 10


def run(bench: Bench) -> None:
    def install() -> bytes:
        bench.output(Call(["curbs", "init", "--agent", "claude", "--yes"], bench.scratch))
        return (bench.home / ".claude/skills/curbs/SKILL.md").read_bytes()

    skill = install()
    size = tokens(skill)
    bench.target("The skill's size, under 400 tokens", size, 399, "tokens")
    bench.figure("Its front matter", f"{tokens(skill.split(b'---')[1])} tokens")

    policy = "".join(RECIPE.format(number=number) for number in range(RECIPES))
    (bench.home / ".config/curbs/policy.toml").write_text(policy)
    bench.figure("Each recipe's line", f"{(tokens(install()) - size) / RECIPES:.0f} tokens")

    bench.output(Call(["curbs", "init", "--agent", "claude", "--unattended", "--yes"], bench.scratch))
    table = tokens((bench.home / ".claude/rules/curbs.md").read_bytes())
    bench.target("The table for unattended work, under 300 tokens", table, 299, "tokens")
