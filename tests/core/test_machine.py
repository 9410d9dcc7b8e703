"""Containers' limits, on files laid out as the kernel's documentation of cgroups describes."""

import math
import os

import pytest

from fifteen_core import Control, memory_headroom, usable_cores
from fifteen_core.running import machine
from fifteen_kit import ProcessPool
from fifteen_solvers.runtime import limits
from fifteen_solvers.runtime.memory import free_memory

V1 = "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n1:name=systemd:/docker/abc\n0::/\n"
MB = 10**6


def v2(folder="", quota="max", limit="max"):
    return {
        f"{folder}cpu.max": f"{quota} 100000",
        f"{folder}memory.max": limit,
        f"{folder}memory.current": 150 * MB,
        f"{folder}memory.stat": f"anon 5\nactive_file {20 * MB}\ninactive_file {30 * MB}",
    }


def v1(folder="", quota=-1, limit=2**63 - 4096):
    return {
        f"cpu/{folder}cpu.cfs_quota_us": quota,
        f"cpu/{folder}cpu.cfs_period_us": 100000,
        f"memory/{folder}memory.limit_in_bytes": limit,
        f"memory/{folder}memory.usage_in_bytes": 150 * MB,
        f"memory/{folder}memory.stat": f"total_active_file 0\ntotal_inactive_file {50 * MB}",
    }


@pytest.fixture
def contain(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(machine, "_PROC", tmp_path)
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)

    def lay_out(groups, files):
        for name, content in {"cgroup": groups, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}".strip() + "\n")

    return lay_out


@pytest.mark.parametrize(
    ("groups", "files", "cores", "headroom"),
    [
        ("0::/", v2(quota=150000, limit=500 * MB), 2, 400 * MB),
        ("0::/", v2(quota=1000, limit=50 * MB), 1, 0),
        ("0::/", v2(quota=6400000), 16, math.inf),
        ("0::/a/b", v2("a/b/", limit=900 * MB) | v2("a/", 300000, 500 * MB), 3, 400 * MB),
        ("0::/", v2(), 16, math.inf),
        (V1, v1(quota=200000, limit=500 * MB), 2, 400 * MB),
        (V1, v1("docker/abc/", 200000, 500 * MB) | v1(), 2, 400 * MB),
        (V1, v1(), 16, math.inf),
        ("nonsense", {}, 16, math.inf),
    ],
)
def test_the_tightest_limit_holds(contain, groups, files, cores, headroom):
    contain(groups, files)
    assert (usable_cores(), memory_headroom()) == (cores, headroom)


def test_pools_table_builds_and_stored_boards_keep_within_a_container(contain, monkeypatch):
    contain("0::/", v2(quota=300000, limit=200 * MB))
    monkeypatch.setattr(limits, "_default_memory_limit", limits._default_memory_limit.__wrapped__)
    with ProcessPool() as pool:
        assert (pool.size, free_memory(), limits.memory_limit(Control())) == (
            3,
            100 * MB,
            100 * MB,
        )
