import os
import signal
import sys
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from tests.support.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A background job ignores these, and so would every run that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def is_for_another_system(node):
    return any(sys.platform not in mark.args for mark in node.iter_markers("only_on"))


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked `thorough`")
    parser.addoption("--quick", action="store_true", help="skip each test that starts a process")


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.reportchars = "fE"


def pytest_collection(session):
    """Not in `pytest_configure`, since xdist must still start its workers."""
    if session.config.getoption("quick") and not session.config.pluginmanager.has_plugin(
        "dsession"
    ):
        sys.addaudithook(skip_at_a_process)


def skip_at_a_process(event, _arguments):
    is_in_a_test = "PYTEST_CURRENT_TEST" in os.environ
    if event in ("subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn") and is_in_a_test:
        pytest.skip("starts a process")


def pytest_collection_modifyitems(config, items):
    cases = Counter()

    def is_left_out(item):
        cases[item.path, item.originalname] += 1
        mark = item.get_closest_marker("thorough")
        return mark and cases[item.path, item.originalname] > mark.kwargs.get("keep", 0)

    names_a_test = any("::" in argument for argument in config.args)
    if not (config.getoption("all") or names_a_test):
        left_out = {item for item in items if is_left_out(item)}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
    items.sort(key=lambda item: not item.get_closest_marker("alone"))  # so that no others wait
    for item in filter(is_for_another_system, items):
        item.add_marker(pytest.mark.skip(reason="is for another operating system"))


def without_skipping_in_ci(node, report):
    """Or a CI machine that lost Landlock or Chromium would go on passing."""
    is_skipped = report.skipped and not hasattr(report, "wasxfail")
    may_skip = is_for_another_system(node) or node.get_closest_marker("outside_data")
    is_excused = any(m.args[0] and m.kwargs.get("even_in_ci") for m in node.iter_markers("skipif"))
    if (
        os.environ.get("CI")
        and not node.config.getoption("quick")
        and is_skipped
        and not (may_skip or is_excused)
    ):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"CI must run this. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return without_skipping_in_ci(item, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return without_skipping_in_ci(collector, (yield))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Each test works in a folder of its own, and leaves the user's cache alone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "cache" / "data"))
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "LINES", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run_folder(request, tmp_path_factory):
    """One for all of this run's processes."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if hasattr(request.config, "workerinput") else own


@pytest.fixture(autouse=True)
def machine(request, run_folder):
    """A test marked `alone` loads the machine on purpose, so no other runs beside it."""
    if sys.platform == "win32":  # no such test runs there
        yield
        return
    import fcntl

    is_alone = request.node.get_closest_marker("alone")
    with (run_folder / "room.lock").open("a") as room:
        with (run_folder / "door.lock").open("a") as door:
            fcntl.flock(door, fcntl.LOCK_EX)
            fcntl.flock(room, fcntl.LOCK_EX if is_alone else fcntl.LOCK_SH)
        yield


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        yield table
