"""The ways in which citevet reaches its users: hooks, the action, an installation and packages.

The lines that are run come from the manual's own pages.
"""

import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
import yaml
from harness import CITEVET, ENVIRONMENT, ROOT, VERSION, entry

FAULTY = entry(pages="45--41")
FIXABLE = entry(doi="doi:10.5555/moss.4")
INSTALLED = {"PATH": f"{Path(CITEVET).parent}:{os.environ['PATH']}"}
# These tests build the program three times over, and do not need it fast.
QUICKLY = {"CFLAGS": "-O0 -fno-lto", "LDFLAGS": "-fno-lto"}
DIST = os.environ.get("CITEVET_DIST")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {missing}")


def shell(script, cwd, **env):
    identity = {
        f"GIT_{who}_{what}": "ilse@example.org"
        for who in ("AUTHOR", "COMMITTER")
        for what in ("NAME", "EMAIL")
    }
    env = {name: str(value) for name, value in env.items()}
    return subprocess.run(
        ["bash", "-ec", script],
        cwd=cwd,
        env=ENVIRONMENT | QUICKLY | identity | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def succeed(script, cwd, **env):
    result = shell(script, cwd, **env)
    assert result.returncode == 0, result.stdout
    return result.stdout


def documented(page, phrase):
    blocks = re.findall(r"^```.*\n((?s:.*?))^```$", (ROOT / page).read_text(), re.MULTILINE)
    return next(block for block in blocks if phrase in block)


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    """A git repository of this source tree, with one tag."""
    folder = tmp_path_factory.mktemp("upstream") / "citevet"
    builds = [path.parent.name for path in ROOT.glob("*/build.ninja")]
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", "build", *builds))
    succeed("git init -q . && git add . && git commit -qm Release && git tag v0", folder)
    return folder


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def paper(tmp_path):
    succeed("git init -q .", tmp_path)
    return tmp_path


def commit(paper, files, **env):
    for name, text in files.items():
        (paper / name).write_text(text)
    return shell("git add . && git commit -m Cite", paper, **env)


def use_hook(paper, upstream, hook, args=(), **env):
    config = yaml.safe_load(documented("README.md", "repos:"))
    hooks = [{"id": hook, "args": list(args)}]
    config["repos"][0] |= {"repo": f"file://{upstream}", "rev": "v0", "hooks": hooks}
    (paper / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    succeed("pre-commit install", paper, **env)


def test_a_hook_names_the_missing_packages_and_installs_none(upstream, tmp_path):
    hook = f"{upstream}/src/tools/package/pre-commit-hook"
    result = shell(hook, tmp_path, PKG_CONFIG_LIBDIR=tmp_path)
    assert result.returncode == 2
    assert "libjansson-dev" in result.stdout and not (upstream / "build").exists()


@needs("pre-commit")
def test_the_hook_builds_once_though_batches_start_together(paper, upstream, cache):
    use_hook(paper, upstream, "citevet", PRE_COMMIT_HOME=cache)
    (paper / "a.bib").write_text(entry())
    both = f"pre-commit install-hooks; hook=$(echo {cache}/repo*/src/tools/package/pre-commit-hook)"
    both += "; $hook a.bib & first=$!; $hook a.bib; wait $first"
    output = succeed(both, paper, PRE_COMMIT_HOME=cache)
    assert (output.count("building"), output.count("no findings")) == (1, 2)

    refused = commit(paper, {"a.bib": FAULTY}, PRE_COMMIT_HOME=cache)
    assert refused.returncode == 1 and "[pages-reversed]" in refused.stdout
    files = {"b.bib": FIXABLE, ".citevet.json": '{"exclude": ["a.bib"]}'}
    passed = commit(paper, files, PRE_COMMIT_HOME=cache)
    assert passed.returncode == 0 and "[doi-not-bare]" in passed.stdout


@needs("pre-commit")
def test_the_fixing_hook(paper, upstream, cache):
    use_hook(paper, upstream, "citevet-fix", PRE_COMMIT_HOME=cache)
    assert commit(paper, {"a.bib": FIXABLE}, PRE_COMMIT_HOME=cache).returncode == 1
    assert (paper / "a.bib").read_text() == FIXABLE.replace("doi:", "")
    assert commit(paper, {}, PRE_COMMIT_HOME=cache).returncode == 0


PAPER = {"main.tex": r"\documentclass{book}\input{one}\bibliography{refs}",
         "one.tex": r"\cite{varga2019}", "README.md": "Thanks, @ilse", "ci.yml": "on: push"}


@needs("pre-commit")
def test_the_hook_for_papers(paper, upstream, cache):
    use_hook(paper, upstream, "citevet-paper", PRE_COMMIT_HOME=cache)
    library = entry() + entry(key="other", title="Fern & moss")
    passed = commit(paper, PAPER | {"refs.bib": library}, PRE_COMMIT_HOME=cache)
    assert passed.returncode == 0 and "1 uncited entry left out" in passed.stdout
    for change, rule in [({"one.tex": r"\cite{vagra2019}"}, "cite-missing"),
                         ({"one.tex": r"\cite{other}"}, "tex-unescaped"),
                         ({"refs.bib": entry(key="renamed")}, "cite-missing")]:
        refused = commit(paper, change, PRE_COMMIT_HOME=cache)
        assert refused.returncode == 1 and f"[{rule}]" in refused.stdout
        succeed("git reset -q --hard", paper)


@needs("pre-commit")
@pytest.mark.parametrize("config, status", [({"cited": "main.tex"}, 1), ({}, 0)])
def test_a_mistyped_key_stops_a_commit_if_cited_is_set(paper, upstream, cache, config, status):
    use_hook(paper, upstream, "citevet-system", PRE_COMMIT_HOME=cache)
    files = PAPER | {"refs.bib": entry(), ".citevet.json": json.dumps(config)}
    assert commit(paper, files, PRE_COMMIT_HOME=cache, **INSTALLED).returncode == 0
    result = commit(paper, {"one.tex": r"\cite{vagra2019}"}, PRE_COMMIT_HOME=cache, **INSTALLED)
    assert (result.returncode, "[cite-missing]" in result.stdout) == (status, bool(status))


@needs("pre-commit")
def test_the_system_hook(paper, upstream, cache):
    use_hook(paper, upstream, "citevet-system", PRE_COMMIT_HOME=cache)
    refused = commit(paper, {"a.bib": FAULTY}, PRE_COMMIT_HOME=cache, **INSTALLED)
    assert refused.returncode == 1 and "[pages-reversed]" in refused.stdout


@pytest.mark.parametrize("given, passed", [
    ("--cited main.tex README.md a.bib ci.yml", "--cited main.tex a.bib"),
    ("--pedantic a.ris", "--pedantic a.ris"), ("--pedantic README.md", None)])
def test_the_system_hook_with_an_older_program(given, passed, tmp_path):
    (tmp_path / "citevet").write_text('#!/bin/sh\necho "given $*"\n')
    (tmp_path / "citevet").chmod(0o755)
    result = shell(f"{ROOT}/src/tools/package/pre-commit-hook --system --changed {given}", tmp_path,
                   PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert result.returncode == 0
    assert re.findall("given (.*)", result.stdout) == ([passed] if passed else [])


@needs("pre-commit")
@pytest.mark.parametrize("name", ["-old.bib", "--output=new.bib"])
def test_the_system_hook_takes_no_file_for_an_option(paper, upstream, cache, name):
    use_hook(paper, upstream, "citevet-system", ["--fail-on", "warning"], PRE_COMMIT_HOME=cache)
    refused = commit(paper, {name: FIXABLE}, PRE_COMMIT_HOME=cache, **INSTALLED)
    assert refused.returncode == 1 and f"{name}:" in refused.stdout
    assert [path.name for path in paper.glob("*.bib")] == [name]


@needs("pre-commit")
def test_the_system_hook_keeps_a_split_collection_together(paper, upstream, cache):
    use_hook(paper, upstream, "citevet-system", ["--together"], PRE_COMMIT_HOME=cache)
    note = "@misc{{{}, title = {{Moss {}}}, note = bog, crossref = {{walls}}}}\n".format
    files = {f"m{n:04}{'o' * 200}.bib": note(f"k{n}", n) for n in range(800)}
    files["a.bib"] = '@string{bog = "Bog Letters"}'
    files["z.bib"] = entry("book", "walls")
    passed = commit(paper, files, PRE_COMMIT_HOME=cache, **INSTALLED)
    assert passed.returncode == 0 and passed.stdout.count("no findings") == 2, passed.stdout

    (paper / "z.bib").write_text(files["z.bib"] + note("k0", "again"))
    refused = shell("pre-commit run --all-files", paper, PRE_COMMIT_HOME=cache, **INSTALLED)
    assert refused.returncode == 1 and refused.stdout.count("[duplicate-key]") == 1


def test_the_plain_git_hook_checks_the_staged_text(paper):
    hook = paper / ".git/hooks/pre-commit"
    hook.write_text(documented("docs/hooks.md", "checkout-index"))
    hook.chmod(0o755)
    assert commit(paper, {"notes.txt": "no citations"}, **INSTALLED).returncode == 0
    assert "my refs.bib:" in commit(paper, {"my refs.bib": FAULTY}, **INSTALLED).stdout
    (paper / "my refs.bib").write_text(entry())
    assert shell("git commit -m Cite", paper, **INSTALLED).returncode == 1
    assert commit(paper, {}, **INSTALLED).returncode == 0


def test_the_plain_git_hook_sees_macros_in_a_submodule(paper, tmp_path_factory):
    hook = paper / ".git/hooks/pre-commit"
    hook.write_text(documented("docs/hooks.md", "checkout-index"))
    hook.chmod(0o755)
    library = tmp_path_factory.mktemp("library")
    succeed("git init -q", library)
    assert commit(library, {"abbrev.bib": '@string{bog = "Bog Letters"}'}).returncode == 0
    succeed(f"git -c protocol.file.allow=always submodule add -q '{library}' common", paper)
    files = {
        ".citevet.json": '{"collections": [["common/abbrev.bib", "refs.bib"]]}',
        "refs.bib": entry().replace("{Bog Letters}", "bog"),
    }
    result = commit(paper, files, **INSTALLED)
    assert result.returncode == 0 and "no findings in 1 record of 2 files" in result.stdout
    (paper / "refs.bib").write_text(files["refs.bib"].replace("Moss", "Peat"))
    assert "no findings" in succeed("git commit -am Cite", paper, **INSTALLED)


def run_action(source, workspace, ref="main", runner=None, **given):
    """Runs the action's step as GitHub's runner does."""
    action = yaml.safe_load((source / "action.yml").read_text())
    (step,) = action["runs"]["steps"]
    inputs = {name: spec["default"] for name, spec in action["inputs"].items()} | given
    values = inputs | {"action_repository": "fern/citevet", "action_ref": ref}
    env = {name: values[re.search(r"\.(\S+)", v)[1]] for name, v in step["env"].items()}
    return shell(step["run"], workspace, GITHUB_ACTION_PATH=source, **env, **(runner or {}))


@pytest.fixture
def action(tmp_path_factory):
    """The action with a ./dev that builds and installs nothing. test_packages runs the real one."""
    folder = tmp_path_factory.mktemp("action")
    shutil.copytree(ROOT / "src/tools/package", folder / "src/tools/package")
    shutil.copy(ROOT / "action.yml", folder)
    shutil.copy(ROOT / "meson.build", folder)
    (folder / "dev").write_text(f'#!/bin/sh\nshift\nexec "{CITEVET}" "$@"\n')
    (folder / "dev").chmod(0o755)
    return folder


@pytest.fixture
def release_host(tmp_path):
    """Serves a release on loopback, whose program only says that it ran."""
    folder = tmp_path / f"host/fern/citevet/releases/download/v{VERSION}"
    folder.mkdir(parents=True)
    (folder / f"citevet-{VERSION}-linux-x86_64").write_text("#!/bin/sh\necho released\n")
    succeed("sha256sum citevet-* >SHA256SUMS", folder)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "host")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}"
        runner = {"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "RUNNER_TEMP": tmp_path}
        yield folder, runner | {"GITHUB_SERVER_URL": address, "no_proxy": "*"}
        server.shutdown()


def test_the_action_takes_the_released_program_where_there_is_one(action, release_host, tmp_path):
    folder, runner = release_host
    (tmp_path / "refs.bib").write_text(FAULTY)

    def output(ref=f"v{VERSION}", **changes):
        return run_action(action, tmp_path, ref, runner | changes, paths="refs.bib").stdout

    assert output() == "released\n"
    assert "::error file=refs.bib," in output(ref="main")
    assert "::error file=refs.bib," in output(RUNNER_ARCH="ARM64")
    (folder / f"citevet-{VERSION}-linux-x86_64").write_text("#!/bin/sh\necho changed\n")
    assert output().endswith("does not match the release's checksum\n")


@needs("actionlint")
def test_our_own_workflows():
    succeed("actionlint .github/workflows/*.yml", ROOT)


def test_the_action_takes_names_and_patterns(action, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    for name in ["my refs.bib", "$(b).bib", "a/b/c d.bib"]:
        (tmp_path / name).write_text(FAULTY)
    result = run_action(action, tmp_path, paths="my refs.bib \n\n$(b).bib\n**/c *.bib\n")
    assert result.returncode == 1
    assert "::error file=my refs.bib," in result.stdout and "of 3 files" in result.stdout
    assert run_action(action, tmp_path, paths="*.ris").returncode == 2


def test_the_action_passes_its_inputs_on(action, tmp_path):
    (tmp_path / "refs.bib").write_text(FIXABLE)
    assert run_action(action, tmp_path, sarif="out.sarif").returncode == 0
    assert '"ruleId":"doi-not-bare"' in (tmp_path / "out.sarif").read_text()
    strict = {"fail-on": "warning"}
    assert run_action(action, tmp_path, **strict).returncode == 1
    assert run_action(action, tmp_path, **strict, args="--ignore\n doi").returncode == 0
    succeed("citevet --write-baseline accepted.json", tmp_path, **INSTALLED)
    assert run_action(action, tmp_path, **strict, baseline="accepted.json").returncode == 0


def test_the_action_verifies_if_asked(action, registry, tmp_path):
    (tmp_path / "refs.bib").write_text(FIXABLE)
    assert run_action(action, tmp_path, verify="yes").returncode == 2
    assert run_action(action, tmp_path).returncode == 0 and registry.requests == []
    assert "work-unregistered" in run_action(action, tmp_path, verify="true").stdout


@needs("actionlint")
def test_the_documented_workflow(paper):
    (paper / ".github/workflows").mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", paper)
    workflow = re.sub(r"uses: \S+/citevet@\S+", "uses: ./", documented("docs/ci.md", "runs-on"))
    assert "uses: ./" in workflow
    (paper / ".github/workflows/citations.yml").write_text(workflow)
    succeed("actionlint", paper)


def test_the_gate_in_the_readme(tmp_path):
    readme = (ROOT / "README.md").read_text()
    accept, gate = re.findall(r"^    (citevet --(?:write-)?baseline .*)", readme, re.MULTILINE)
    (tmp_path / "export").mkdir()
    (tmp_path / "export/old.bib").write_text(FAULTY)
    succeed(f"{accept}\n{gate}", tmp_path, **INSTALLED)
    (tmp_path / "export/new.bib").write_text(FAULTY)
    assert shell(gate, tmp_path, **INSTALLED).returncode == 1
    (result,) = json.loads((tmp_path / "citevet.sarif").read_text())["runs"][0]["results"]
    assert "export/new.bib" in str(result["locations"])


def test_the_documented_gitlab_job(tmp_path):
    (job,) = yaml.safe_load(documented("docs/ci.md", "codequality")).values()
    (tmp_path / "export").mkdir()
    (tmp_path / "export/refs.bib").write_text(FAULTY)
    assert shell(job["script"][-1], tmp_path, **INSTALLED).returncode == 1
    assert "pages-reversed" in (tmp_path / job["artifacts"]["reports"]["codequality"]).read_text()


def assert_checks_a_file(program, folder):
    (folder / "refs.bib").write_text(FAULTY)
    result = shell(f"{program} refs.bib", folder)
    assert result.returncode == 1 and "[pages-reversed]" in result.stdout


@pytest.fixture(scope="module")
def prefix(upstream, tmp_path_factory):
    """Installed from a git URL, with the checkout gone."""
    folder = tmp_path_factory.mktemp("install")
    succeed(f"git clone -q file://{upstream} source", folder)
    setup = f"meson setup build --prefix={folder}/usr"
    succeed(f"{setup} && meson install -C build", folder / "source")
    shutil.rmtree(folder / "source")
    return folder / "usr"


def test_an_installation(prefix, tmp_path):
    assert_checks_a_file(prefix / "bin/citevet", tmp_path)
    for name in ["config", "pack", "baseline", "finding"]:
        assert (prefix / f"share/citevet/schemas/{name}.schema.json").exists()
    assert (prefix / "share/citevet/packs/submission.json").exists()


@needs("man")
def test_the_manual_page(prefix, tmp_path):
    page = succeed(f"man --warnings -l {prefix}/share/man/man1/citevet.1", tmp_path)
    assert "EXIT STATUS" in page and "warning:" not in page


def test_bash_completion(prefix, tmp_path):
    script = f"set +e; . {prefix}/share/bash-completion/completions/citevet;"
    script += "COMP_WORDS=(citevet --select doi,isbn-c); COMP_CWORD=2; _citevet; echo $COMPREPLY"
    assert succeed(script, tmp_path, **INSTALLED) == "doi,isbn-checksum\n"


@needs("fish", "zsh")
def test_fish_and_zsh_completion(prefix, tmp_path):
    script = f"source {prefix}/share/fish/vendor_completions.d/citevet.fish;"
    script += 'complete -C "citevet --from crossref-j"'
    assert "crossref-json\t" in succeed(f"fish -c '{script}'", tmp_path, **INSTALLED)
    succeed(f"zsh -n {prefix}/share/zsh/site-functions/_citevet", tmp_path)


@pytest.mark.skipif(not DIST, reason="needs CITEVET_DIST, the folder that ./dev package fills")
def test_packages(tmp_path):
    succeed(f"tar -xzf {DIST}/*.tar.gz && dpkg-deb -x {DIST}/*.deb deb", tmp_path)
    source = next(tmp_path.glob("citevet-*"))
    # GitHub hands an action over as such an archive, so one build serves both.
    (tmp_path / "refs.bib").write_text(FAULTY)
    assert "::error file=refs.bib," in run_action(source, tmp_path, paths="refs.bib").stdout
    succeed(f"meson install -C build --destdir {tmp_path}", source)
    shutil.rmtree(source)
    for program in [tmp_path / "usr/local/bin/citevet", tmp_path / "deb/usr/bin/citevet"]:
        assert_checks_a_file(program, tmp_path)
        dump = shell(f"{program} --dump {ROOT}/fixtures/marc/marc8-and-damage.mrc", tmp_path)
        assert "H₂O and МОХ" in dump.stdout
    depends = succeed(f"dpkg-deb -f {DIST}/*.deb Depends", tmp_path)
    assert all(name in depends for name in ["libc6", "libxml2", "libjansson", "libpcre2", "libyaz"])
