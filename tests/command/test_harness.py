"""rutile verify on devices: its statuses and its record."""

import os
from pathlib import Path

import pytest

from tests.command.running import read_json, refusal, rutile, rutile_json
from tools.optics_rows import write_rows

BRIEF = ["verify", "--device", "cpu", "--only", "plain,chunks", "--samples", "32"]
RECORD = ["--json", "record.json", "--date", "some day"]
NO_GPU = os.environ | {"CUDA_VISIBLE_DEVICES": "", "VK_ICD_FILENAMES": "/dev/null", "VK_DRIVER_FILES": "/dev/null"}


def test_the_simd_paths_equal_the_portable_one():
    rutile("verify", "--device", "cpu", "--samples", "32", *RECORD)
    record = read_json("record.json")
    assert (record["schema"], record["date"], record["passed"]) == (1, "some day", True)
    assert record["kernel_id"] == rutile_json("devices")["kernel_id"]
    assert record["adapter"]["backend"] == "cpu"
    assert {"text", "steam", "catcher", "tools", "biaxial"} <= {group["name"] for group in record["groups"]}
    films = {row["group"]: row["hashes"] for row in record["image_comparisons"] if "portable" in row["label"]}
    assert all(ours == theirs for ours, theirs in films.values())
    assert len({ours for ours, _ in films.values()}) == len(films) >= 20


def test_a_seed_changes_the_samples():
    assert rutile(*BRIEF).stdout == rutile(*BRIEF, "--threads", "3").stdout != rutile(*BRIEF, "--seed", "1").stdout


def test_a_failure_is_recorded():
    write_rows(Path("rows"), 1)
    path = Path("rows/crystal_to_air.csv")
    path.write_text(path.read_text().replace("r1_power,r1_re,r1_im,r2_power", "r2_power,r1_re,r1_im,r1_power"))
    rutile(*BRIEF, "--optics", "rows", *RECORD, status=1)
    record = read_json("record.json")
    assert not record["passed"]
    assert {group["name"]: group["passed"] for group in record["groups"]} == {
        "chunks": True,
        "plain": True,
        "optics": False,
    }


@pytest.mark.parametrize("flags", [[], ["--device", "auto"], ["--device", "cuda"], ["--device", "vulkan"]])
def test_without_a_device_there_is_no_record(flags):
    refusal("verify", *flags, *RECORD, env=NO_GPU)


def test_a_record_that_cannot_be_written_is_status_3():
    assert "nowhere/record.json" in rutile(*BRIEF, "--json", "nowhere/record.json", "--date", "today", status=3).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--json", "record.json"], "go together"),
        (["--date", "today"], "go together"),
        (["--only", "plain,stem"], 'no group "stem"; the nearest is steam'),
        (["--only", "layout"], "needs a GPU"),
        (["--samples", "100000"], "samples"),
    ],
)
def test_a_bad_command_line_is_refused(flags, message):
    assert message in refusal(*BRIEF, *flags)


def test_vulkan_reads_the_structs_and_keeps_to_the_elementary_budgets():
    if not any(device["id"].startswith("vulkan") for device in rutile_json("devices")["devices"]):
        (pytest.fail if os.environ.get("RUTILE_REQUIRE_GPU") == "1" else pytest.skip)("there is no Vulkan adapter")
    quickly = os.environ | {"GALLIVM_PERF": "nopt"}
    rutile("verify", "--device", "vulkan", "--only", "layout,random,elementary", *RECORD, env=quickly)
    record = read_json("record.json")
    assert (record["adapter"]["backend"], record["adapter"]["exact"]) == ("vulkan", False)
    assert record["tiers"]["tier1_exact"] == {
        "checks": 2,
        "max_genuine_ulp": 0,
        "max_raw_ulp": 0,
        "within_budget": True,
    }
    assert record["tiers"]["tier2_per_function"]["within_budget"]
    assert all(row["max_genuine_ulp"] <= row["budget"] and row["comparisons"] > 250 for row in record["ulp_checks"])
