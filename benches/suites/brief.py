"""A repository of 200 files, and one of 2,000, with uncommitted changes, a recipe, ten notes and a test receipt."""

from harness import Bench, Call

SETUP = """
git init -q
for n in $(seq {files}); do echo "value = $n" > module_$n.py; done
printf 'import unittest\\nclass T(unittest.TestCase):\\n    def test(self): pass\\n' > test_one.py
echo __pycache__ > .gitignore
for n in $(seq 10); do curbs note add "fact number $n"; done
git add . && git commit -qm first
echo 'value = 0' > module_1.py
echo new > untracked.txt
quiet-test --runner unittest
"""


def run(bench: Bench) -> None:
    policy = bench.home / ".config/curbs/policy.toml"
    policy.parent.mkdir(parents=True)
    policy.write_text('[recipes.generate]\ndescription = "Generate code"\nrun = ["make", "gen"]\n')
    for files in 200, 2000:
        project = bench.scratch / str(files)
        project.mkdir()
        bench.sh(SETUP.format(files=files), project)
        ours = bench.compare(f"{files:,} files", {"curbs brief": Call(["curbs", "brief"], project)})["curbs brief"]
        if files == 200:
            bench.target("Time on the small repository", ours.wall_ms, 30, "ms")
