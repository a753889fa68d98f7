"""Confine this process and all its children to one folder. This cannot be undone.

nono applies Landlock on Linux, and Seatbelt on macOS. Landlock leaves some system calls open, such
as those that change a file's permissions or reach a local socket. A seccomp filter blocks those.
"""

import ctypes
import errno
import os
import socket
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from pathlib import Path
from types import ModuleType

from adjoin.files.disk import kit_folder
from adjoin.running.source import PACKAGE_FOLDER


class Confinement(Enum):
    """The ways to confine a worker."""

    SANDBOX = "sandbox"
    USER = "user"  # Run as the user `nobody`, in a container that serves one submission.
    NONE = "none"


NOBODY = 65534

#: The system's programs and shared libraries, and what Python's packages read about the machine.
SYSTEM_PATHS = [
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    *("/System/Library", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
]

REFUSED_CALLS = [
    *("socket", "io_uring_setup"),  # Every kind of connection, on this machine too.
    *("shmget", "shmat", "msgget", "msgsnd", "msgrcv", "semget", "mq_open", "add_key", "keyctl"),
    *("utime", "utimes", "futimesat", "chown", "lchown", "fchown", "fchownat"),
    *("setpriority", "ioprio_set"),
    "truncate",  # Before Linux 6.2, Landlock lets a process empty a file that it may not write.
]
#: These calls do nothing and report success, so that `shutil.copy` and `subprocess` still work.
IGNORED_CALLS = [
    *("setsid", "setpgid"),  # Every child stays in the worker's process group, and dies with it.
    *("chmod", "fchmod", "fchmodat", "fchmodat2"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
]
#: The first argument of these calls is a process id, where 0 means the caller.
CALLS_ON_A_PROCESS = ["prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setattr"]
SIGNAL_CALLS = ["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"]
# These requests make a file or a socket send signals to a process: F_SETOWN, F_SETOWN_EX and so on.
SIGNAL_OWNERS = [("fcntl", 8), ("fcntl", 15), ("ioctl", 0x8901), ("ioctl", 0x8902)]
FCHMODAT2 = 452  # An older libseccomp does not know its name.


def import_libraries() -> None:
    """Import the slow sandbox libraries before forking. `confine` reports any that are missing."""
    # The kit does not use this part of nono, which would import pydantic for a fifth of a second.
    sys.modules.setdefault("nono_py.audit", ModuleType("nono_py.audit"))
    with suppress(ImportError, RuntimeError, OSError):
        import nono_py  # noqa: F401
        import pyseccomp  # noqa: F401


def confine(confinement: Confinement, folder: Path) -> None:
    """Confine this process so that it can write only in `folder`, unless `confinement` is NONE."""
    if confinement is not Confinement.NONE:
        import_libraries()  # A confined process cannot find libseccomp.
    if confinement is Confinement.SANDBOX:
        _enter_sandbox(folder)
    elif confinement is Confinement.USER:
        _become_nobody(folder)


def readable_paths() -> Iterator[Path]:
    """Yield the paths that a worker may read: Python, its packages, the kit and the system.

    A whole installation prefix is never included, because a teacher's files may be in it.
    """
    for prefix in {sys.prefix, sys.base_prefix}:
        yield from (Path(prefix, each) for each in ("bin", "lib", "pyvenv.cfg", "Python"))
    yield from (Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib"))
    yield from (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    yield from (PACKAGE_FOLDER, kit_folder("boards"), kit_folder("notebooks"))
    yield from map(Path, SYSTEM_PATHS)


def _enter_sandbox(folder: Path) -> None:
    if sys.platform not in ("linux", "darwin"):
        raise OSError("this system has no sandbox that the kit can use")
    try:
        import nono_py as nono
    except ImportError as error:
        raise OSError(f"{error}. Install nono-py, which has wheels up to Python 3.14") from None

    allowed, mode = nono.CapabilitySet(), nono.AccessMode
    paths = dict.fromkeys(filter(os.path.exists, readable_paths()), mode.READ)
    paths |= dict.fromkeys([folder, Path(os.devnull)], mode.READ_WRITE)
    for path, access in paths.items():
        allow = allowed.allow_path if path.is_dir() else allowed.allow_file
        allow(str(path), access)
    allowed.block_network()
    if sys.platform == "linux":
        os.open("/proc/self", os.O_RDONLY)  # Unless it is open, the kernel may forget its rule.
        nono.apply(allowed)
        _drop_capabilities()
        filter_system_calls(signals_too=not nono.detect_abi().has_scoping)
    else:
        nono.apply(allowed)


def _become_nobody(folder: Path) -> None:
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    with suppress(ImportError, RuntimeError, OSError):  # Not every container allows a filter.
        filter_system_calls(signals_too=False)


def _drop_capabilities() -> None:
    """Drop all Linux capabilities. Otherwise root could make a device file and read the disk."""
    version_3, no_capabilities = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None).capset(version_3, no_capabilities):
        raise OSError("a process cannot give up its privileges")


def filter_system_calls(signals_too: bool) -> None:
    """Install the seccomp filter. With `signals_too`, it also blocks signals to other processes.

    Landlock blocks those signals only from Linux 6.12 on.
    """
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse, ignore, argument = seccomp.ERRNO(errno.EPERM), seccomp.ERRNO(0), seccomp.Arg

    def masked_equals(index: int, mask: int, value: int) -> object:
        return argument(index, seccomp.MASKED_EQ, mask, value)

    for name in REFUSED_CALLS:
        rules.add_rule(refuse, name)
    for name in IGNORED_CALLS:
        rules.add_rule(ignore, FCHMODAT2 if name == "fchmodat2" else name)
    for name in CALLS_ON_A_PROCESS:
        rules.add_rule(refuse, name, argument(0, seccomp.NE, 0))
    # A file can also be emptied by opening it with O_TRUNC, even without write access.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "openat2")  # A filter cannot see its flags.
    for name, index in [("open", 1), ("openat", 2)]:
        for access in (os.O_RDONLY, os.O_ACCMODE):
            flags = masked_equals(index, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | access)
            rules.add_rule(refuse, name, flags)
    # asyncio needs a pair of stream sockets. A datagram pair could send to any local socket.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.add_rule(refuse, "socketpair", masked_equals(1, 0xF, kind))
    # `Path.touch` passes no times, and makes the file only if this fails. `shutil` passes times.
    rules.add_rule(refuse, "utimensat", argument(2, seccomp.EQ, 0))
    rules.add_rule(ignore, "utimensat", argument(2, seccomp.NE, 0))
    if signals_too:
        rules.add_rule(refuse, "pidfd_send_signal")
        for name in SIGNAL_CALLS:
            rules.add_rule(refuse, name, argument(0, seccomp.NE, os.getpid()))
        for name, request in SIGNAL_OWNERS:
            rules.add_rule(refuse, name, masked_equals(1, 0xFFFFFFFF, request))
    rules.load()
