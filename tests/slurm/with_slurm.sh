#!/usr/bin/env bash
# Usage: with_slurm.sh COMMAND... Runs it beside a Slurm of one node, which only it can reach.
#
# All is in namespaces of its own. The network has only loopback, the user is not root, and the daemons and their jobs
# end with this script, however it ends.
set -euo pipefail
PATH=$PATH:/usr/sbin

if (($$ != 1)); then
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    unshare --map-user=nobody --map-group=nogroup --keep-caps --net --uts --pid --mount-proc --kill-child \
        "$0" "$folder" "$@"
    exit
fi

readonly folder=$1
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with only 127.0.0.1, getaddrinfo tells Slurm that there is no IPv4

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SRUN_@}"
export SLURM_CONF=$folder/slurm.conf
mkdir "$folder/state" "$folder/spool"
cat >"$SLURM_CONF" <<END
ClusterName=rutile
SlurmctldHost=localhost
SlurmUser=nobody
SlurmdUser=nobody
# A requeued job waits until its credential has expired.
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,bf_interval=1
KillWait=3
# Four CPUs, whatever the machine has.
SlurmdParameters=config_overrides
NodeName=localhost CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
END

mungekey --create --keyfile="$folder/munge.key"
# It would refuse a socket in a folder that other users cannot enter.
munged --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" --pid-file="$folder/munged.pid" \
    --seed-file="$folder/munged.seed" --log-file="$folder/munged.log" 2>/dev/null
slurmctld
slurmd

await_node() {
    for _ in {1..100}; do
        [[ $(sinfo --noheader --format=%t) != idle ]] || return 0
        sleep 0.2
    done
    echo "Slurm's node did not come up" >&2
    return 1
}

await_node && "${@:2}" && exit
tail -n 30 "$folder"/*.log >&2
exit 1
