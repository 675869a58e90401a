"""What conftest.py does with a test that skips."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.files import ROOT, write

TESTS = """
    import sys
    import pytest
    from tests.support.machine import needs_program

    @needs_program("no-such-program")
    def test_program(): pass

    def test_late(): pytest.skip("found out late")

    @pytest.mark.only_on(sys.platform)
    @needs_program("no-such-program")
    def test_this_system(): pass

    @pytest.mark.only_on("plan9")
    @needs_program("no-such-program")
    def test_another_system(): pass

    @pytest.mark.only_on("plan9")
    def test_never_run(): assert False

    @pytest.mark.outside_data
    def test_data(): pytest.skip("no data")

    @pytest.mark.skipif(True, reason="needs a kernel of the future", even_in_ci=True)
    def test_kernel(): pass

    @pytest.mark.xfail
    def test_known_fault(): assert False

    @pytest.mark.only_on("plan9", sys.platform)
    def test_passing(): pass
"""


def run_pytest(source, ci, *flags):
    write("test_it.py", source)
    shutil.copy(ROOT / "tests" / "conftest.py", ".")
    shutil.copy(ROOT / "pyproject.toml", ".")
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--basetemp", "temporary", "test_it.py", *flags],
        env=os.environ | {"CI": ci, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


def test_outside_ci_any_test_may_skip():
    done = run_pytest(TESTS, ci="")
    assert done.returncode == 0 and "1 passed, 7 skipped, 1 xfailed" in done.stdout


def test_in_ci_only_another_system_or_kernel_or_outside_data_is_an_excuse():
    done = run_pytest(TESTS, ci="true")
    assert done.returncode == pytest.ExitCode.TESTS_FAILED
    assert "1 failed, 1 passed, 4 skipped, 1 xfailed, 2 errors" in done.stdout
    for name in ("test_program", "test_late", "test_this_system"):
        assert f"::{name} - CI must run this" in done.stdout
    assert "needs no-such-program" in done.stdout


def test_in_ci_a_whole_file_may_not_skip():
    done = run_pytest("import pytest\npytest.importorskip('no_such_module')", ci="true")
    assert done.returncode == pytest.ExitCode.INTERRUPTED and "CI must run this" in done.stdout


@pytest.mark.thorough
def test_the_quick_tier_skips_a_test_at_its_first_process():
    source = """
        import subprocess
        def test_pure(): pass
        def test_process(): subprocess.run(["false"], check=True)
    """
    assert "1 passed, 1 skipped" in run_pytest(source, "true", "--quick").stdout


@pytest.mark.thorough
def test_only_all_runs_every_case_of_a_thorough_test():
    source = """
        import pytest
        @pytest.mark.thorough(keep=1)
        @pytest.mark.parametrize("case", range(3))
        def test_long(case): pass
    """
    assert "1 passed, 2 deselected" in run_pytest(source, "").stdout
    assert "3 passed" in run_pytest(source, "", "--all").stdout
