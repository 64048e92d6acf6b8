"""The wheel, through pip and through pre-commit, with no package index and no compiler."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import ENVIRONMENT, ROOT, VERSION, entry
from released import RELEASE, released

FAULTY = entry(pages="45--41")
FIXABLE = entry(doi="doi:10.5555/moss.4")
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(RELEASE), "PIP_CONFIG_FILE": os.devnull}
IDENTITY = ["-c", "user.name=Ilse", "-c", "user.email=ilse@example.org"]


def succeed(*command, cwd, env=ENVIRONMENT):
    result = subprocess.run(command, cwd=cwd, env=env | OFFLINE, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    released("citevet-VERSION-py3-none-manylinux*x86_64.whl")
    folder = tmp_path_factory.mktemp("environment")
    succeed(sys.executable, "-m", "venv", ".", cwd=folder)
    succeed("bin/pip", "install", "citevet", cwd=folder)
    return folder / "bin"


@pytest.fixture
def python(scripts, tmp_path):
    (tmp_path / "refs.bib").write_text(FAULTY + entry(key="b", title="Peat", doi="doi:10.5555/p"))
    return lambda code: succeed(scripts / "python", "-c", f"import citevet\n{code}", cwd=tmp_path)


def test_the_command(scripts):
    assert succeed(scripts / "citevet", "-V", cwd="/") == f"citevet {VERSION}\n"
    assert succeed(scripts / "python", "-m", "citevet", "-V", cwd="/") == f"citevet {VERSION}\n"


def test_the_manuals_example(python):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[1]
    assert python(example).startswith("13 doi-not-bare ")


def test_findings_have_the_members_of_jsonl(python, scripts, tmp_path):
    (tmp_path / "refs.bib").write_text(FAULTY + FIXABLE.replace("Moss", "Peat"))
    code = "import dataclasses as d, json\nfor f in citevet.check('refs.bib'):\n"
    ours = python(code + " print(json.dumps(d.asdict(f)))")
    theirs = succeed(scripts / "citevet", "-fjsonl", "--fail-on=never", "refs.bib", cwd=tmp_path)
    assert '"related":[{' in theirs and '"fix":{' in theirs
    assert list(map(json.loads, ours.splitlines())) == list(map(json.loads, theirs.splitlines()))


def test_fixes(python, tmp_path):
    assert python("print(*(f.rule for f in citevet.fix('refs.bib')))") == "pages-reversed\n"
    assert "{10.5555/p}" in (tmp_path / "refs.bib").read_text()
    text = FIXABLE.replace("\n", "\r\n").replace("Moss", "Mössa")
    for given in (text, text.encode()):
        fixed = python(f"print(repr(citevet.fix_text({given!r})))")
        assert fixed == f"{given!r}\n".replace("doi:10", "10")


@pytest.mark.parametrize(
    "arguments, cause, count",
    [("'refs.bib', 'gone.bib'", "gone.bib", 2), ("'refs.bib', select=['isbm']", "isbm", 0)],
)
def test_what_was_not_checked_raises(python, arguments, cause, count):
    code = f"try: citevet.check({arguments})\nexcept citevet.Error as e: print(len(e.findings), e)"
    said = python(code)
    assert said.startswith(f"{count} ") and cause in said


@pytest.fixture
def commit(tmp_path):
    """Commits a bibliography in a repository whose hook comes from a clone of this tree."""
    released("citevet-VERSION-py3-none-manylinux*x86_64.whl")
    upstream, paper, tools = tmp_path / "citevet", tmp_path / "paper", tmp_path / "bin"
    shutil.copytree(ROOT, upstream, ignore=shutil.ignore_patterns(".git", "build"))
    for words in (["init", "-q"], ["add", "."], [*IDENTITY, "commit", "-qm."], ["tag", "v0.0"]):
        succeed("git", *words, cwd=upstream)
    tools.mkdir()
    for name in "git pre-commit bash sh basename dirname sed uname".split():
        (tools / name).symlink_to(shutil.which(name))
    env = ENVIRONMENT | OFFLINE | {"PATH": str(tools), "PRE_COMMIT_HOME": str(tmp_path / "cache")}
    hook = {"repo": upstream.as_uri(), "rev": "v0.0", "hooks": [{"id": "citevet-wheel"}]}
    succeed("git", "init", "-q", paper, cwd=tmp_path)
    (paper / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [hook]}))
    succeed("pre-commit", "install", cwd=paper, env=env)

    def commit_text(text):
        (paper / "refs.bib").write_text(text)
        succeed("git", "add", ".", cwd=paper)
        command = ["git", *IDENTITY, "commit", "-m."]
        return subprocess.run(command, cwd=paper, env=env, capture_output=True, text=True)

    return commit_text


def test_the_hook_that_installs_the_wheel(commit):
    stopped = commit(FAULTY)
    assert stopped.returncode != 0 and "[pages-reversed]" in stopped.stderr, stopped.stderr
    assert commit(entry()).returncode == 0
