"""Moves this process into namespaces with loopback only, where only the scratch folder is writable."""

import ctypes
import fcntl
import os
import signal
import socket
import struct
import sys
from collections.abc import Mapping
from pathlib import Path

# The scratch folder is shown here, since the agents and the guard treat /tmp as disposable.
ROOT = Path("/mnt")
HOME = ROOT / "home"
PROJECT = HOME / "project"
NOBODY = 65534

NEW_NAMESPACES = 0x10000000 | 0x40000000 | 0x20000000 | 0x20000  # user, network, process, mount
MS_BIND_RECURSIVE = 0x5000
MS_PRIVATE_RECURSIVE = 0x44000
MS_NOSUID_NODEV_NOEXEC = 14
SYS_MOUNT_SETATTR = 442
AT_FDCWD = -100
AT_RECURSIVE = 0x8000
PR_SET_PDEATHSIG = 1
SIOCSIFFLAGS = 0x8914
IFF_UP_RUNNING = 0x41

libc = ctypes.CDLL(None, use_errno=True)


def enter(scratch: Path, programs: Mapping[str, Path]) -> None:
    """Returns as an unprivileged process 1, with each of `programs` read-only under /mnt/opt."""
    is_root = os.getuid() == 0
    uid, gid = (NOBODY, NOBODY) if is_root else (os.getuid(), os.getgid())
    for folder in "tmp", "etc", *(f"opt/{name}" for name in programs):
        (scratch / folder).mkdir(parents=True, exist_ok=True)
    (scratch / "etc/passwd").write_text(f"agent:x:{uid}:{gid}::{HOME}:/bin/bash\n")
    _unshare(scratch, uid, gid)
    if child := os.fork():
        os._exit(_wait(child))

    # Root mounts before it gives way to nobody, who may be unable to reach the checkout.
    _check(libc.mount(None, b"/", None, MS_PRIVATE_RECURSIVE, None), "private mounts")
    for name, source in programs.items():
        _bind(source, scratch / "opt" / name)
    _bind(scratch, ROOT)
    _bind(ROOT / "tmp", Path("/tmp"))
    # The machine's own managed settings stay out of it, and the test's come in.
    for entry in Path("/etc").iterdir():
        _show(entry, ROOT / "etc" / entry.name)
    _bind(ROOT / "etc", Path("/etc"))
    _check(libc.mount(b"proc", b"/proc", b"proc", MS_NOSUID_NODEV_NOEXEC, None), "mount /proc")
    _set_read_only("/", True)
    for path in str(ROOT), "/tmp", "/proc":  # The clients' own sandboxes write /proc/self/uid_map.
        _set_read_only(path, False)
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH14x", b"lo", IFF_UP_RUNNING))
    os.chdir(ROOT)
    if is_root:
        os.setgroups([])
        os.setgid(gid)
        os.setuid(uid)
    libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _unshare(scratch: Path, uid: int, gid: int) -> None:
    """Returns in a child in new namespaces. The parent maps its ids and lends it the scratch folder."""
    unshared, mapped = os.pipe(), os.pipe()
    child = os.fork()
    if not child:
        _check(libc.unshare(NEW_NAMESPACES), "unshare")
        os.write(unshared[1], b".")
        os.close(mapped[1])
        if not os.read(mapped[0], 1):
            sys.exit("cannot isolate: no ids were mapped")
        return
    os.close(unshared[1])
    if os.read(unshared[0], 1):
        if os.getuid() != 0:
            Path(f"/proc/{child}/setgroups").write_text("deny")
        for name, ids in ("uid_map", {os.getuid(), uid}), ("gid_map", {os.getgid(), gid}):
            Path(f"/proc/{child}/{name}").write_text("".join(f"{each} {each} 1\n" for each in ids))
        _give(scratch, uid, gid)
        os.write(mapped[1], b".")
    code = _wait(child)
    _give(scratch, os.getuid(), os.getgid())
    os._exit(code)


def _give(folder: Path, uid: int, gid: int) -> None:
    for path in folder, *folder.rglob("*"):
        os.lchown(path, uid, gid)


def _wait(child: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _show(source: Path, target: Path) -> None:
    if source.name in ("passwd", "claude-code", "codex"):
        return
    if source.is_symlink():
        target.unlink(missing_ok=True)
        target.symlink_to(source.readlink())
        return
    if source.is_dir():
        target.mkdir(exist_ok=True)
    else:
        target.touch()
    _bind(source, target)


def _bind(source: Path, target: Path) -> None:
    _check(libc.mount(bytes(source), bytes(target), None, MS_BIND_RECURSIVE, None), f"bind {source}")


def _set_read_only(path: str, on: bool) -> None:
    """Setting covers every mount below the path; clearing covers only its own. Needs Linux 5.12."""
    change = struct.pack("4Q", on, not on, 0, 0)
    size = ctypes.c_size_t(len(change))
    _check(libc.syscall(SYS_MOUNT_SETATTR, AT_FDCWD, path.encode(), AT_RECURSIVE * on, change, size), "mount_setattr")


def _check(result: int, what: str) -> None:
    if result:
        sys.exit(f"cannot isolate ({what}): {os.strerror(ctypes.get_errno())}")
