"""What the tests of MPI and of Slurm share."""

import time

from tests.command.running import HANG_SECONDS, read_json, rutile

# Open MPI keeps to this machine's memory and loopback, as root or not.
ON_THIS_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "CUDA_VISIBLE_DEVICES": "",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",  # containers forbid the others
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


def wait_until(is_so):
    deadline = time.monotonic() + HANG_SECONDS
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def samples_in(film):
    """The mean of a whole film's samples, or 0 before it is there."""
    look = rutile("merge", film, "-o", "look.exr", "--stats", "look.json", status=None)
    return read_json("look.json")["mean_samples"] if look.returncode == 0 else 0
