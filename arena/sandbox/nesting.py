"""Run in a template: makes a sandbox inside the template's own, sharing only what is read-only."""

import ctypes
import fcntl
import os
import resource
import signal
import socket
import struct

from arena.sandbox.orders import Order

_CLONE3 = 435  # the same on every architecture
# Mounts, control groups, host name, IPC, users, processes and network.
_NEW_NAMESPACES = 0x7E020000
_NO_SETUID, _NO_DEVICES, _NO_PROGRAMS = 2, 4, 8
_REMOUNT_READ_ONLY, _BIND_RECURSIVELY = 0x21, 0x5000
_SET_DUMPABLE, _SET_SECCOMP, _DROP_FROM_BOUNDING_SET = 4, 22, 24
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_CAPABILITIES_V3, _FILTER_MODE = 0x20080522, 2

_libc = ctypes.PyDLL(None, use_errno=True)


def fork_into_new_namespaces() -> int:
    """The child is the first process of its namespace. It may fork, but not start threads."""
    options = struct.pack("8Q", _NEW_NAMESPACES, 0, 0, 0, signal.SIGCHLD, 0, 0, 0)
    return _call("syscall", _CLONE3, options, len(options))


def furnish(order: Order) -> None:
    """While the new process still has every capability in its namespaces."""
    user = order["user"]
    _write("/proc/self/setgroups", "deny")
    _write("/proc/self/uid_map", f"{user} {user} 1")
    _write("/proc/self/gid_map", f"{user} {user} 1")
    _write("/proc/sys/user/max_user_namespaces", "0")
    for folder, size in order["scratch"].items():
        covered = os.open(folder, os.O_RDONLY)
        _mount("tmpfs", folder, "tmpfs", _NO_SETUID | _NO_DEVICES, f"mode=0755,size={size}")
        _show_again(f"/proc/self/fd/{covered}", folder)
        os.close(covered)
    _lay_out_home(order)
    _mount("proc", "/proc", "proc", _NO_SETUID | _NO_DEVICES | _NO_PROGRAMS)
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    os.setsid()


def give_up_privileges(order: Order) -> None:
    for name, most in order["resources"].items():
        resource.setrlimit(getattr(resource, f"RLIMIT_{name.upper()}"), (most, most))
    with open("/proc/sys/kernel/cap_last_cap", "rb") as last:
        for capability in range(int(last.read()) + 1):
            _call("prctl", _DROP_FROM_BOUNDING_SET, capability, 0, 0, 0)
    _call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))
    rules = order["filter"]
    held = ctypes.create_string_buffer(rules)
    program = struct.pack("HP", len(rules) // 8, ctypes.addressof(held))
    _call("prctl", _SET_SECCOMP, _FILTER_MODE, program, 0, 0)


def let_others_look(may: bool) -> None:
    """Whether this user's other processes can reach its memory and open files through /proc."""
    _call("prctl", _SET_DUMPABLE, may, 0, 0, 0)


def _lay_out_home(order: Order) -> None:
    _mount("tmpfs", order["home"], "tmpfs", _NO_SETUID | _NO_DEVICES, "mode=0755")
    os.chdir(order["home"])
    for file in order["files"]:
        if file["is_folder"]:
            os.mkdir(file["name"])
        else:
            with open(file["name"], "xb") as copy:
                copy.write(file["content"])
            os.chmod(file["name"], file["mode"])
    _mount("", order["home"], "", _REMOUNT_READ_ONLY | _NO_SETUID | _NO_DEVICES)


def _show_again(covered: str, folder: str) -> None:
    """Python, or the arena, may be installed under /tmp."""
    for entry in os.scandir(covered):
        place = f"{folder}/{entry.name}"
        if entry.is_symlink():
            os.symlink(os.readlink(entry), place)
        elif entry.is_dir():
            os.mkdir(place)
            if os.path.ismount(entry):
                _mount(entry.path, place, "", _BIND_RECURSIVELY)
            else:
                _show_again(entry.path, place)


def _mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    _call("mount", *map(os.fsencode, (source, target, kind)), flags, options.encode())


def _write(path: str, text: str) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(text.encode())


def _call(name: str, *arguments: int | bytes) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    result: int = getattr(_libc, name)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), name)
    return result
