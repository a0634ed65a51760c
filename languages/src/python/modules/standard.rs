//! The top-level modules of the standard library.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

pub(super) fn has(name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| MODULES.split(' ').collect());
    NAMES.contains(name)
}

/// Whether Python has loaded the module before a script starts, so that no file can hide it.
pub(super) fn is_preloaded(name: &str) -> bool {
    matches!(name, "abc" | "builtins" | "codecs" | "io" | "os" | "site" | "stat" | "sys" | "time")
}

const MODULES: &str = "\
    _ast _collections_abc _ctypes _imp _socket _typeshed _weakref _winapi aifc audioop cgitb \
    chunk compression crypt idlelib imghdr lib2to3 mailcap nis nntplib pipes sndhdr sunau \
    telnetlib uu xdrlib \
    __future__ __main__ _io _thread abc annotationlib argparse array ast asynchat asyncio \
    asyncore atexit base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cmath cmd \
    code codecs codeop collections colorsys compileall concurrent configparser contextlib \
    contextvars copy copyreg csv ctypes curses dataclasses datetime dbm decimal difflib dis \
    distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp \
    fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob \
    graphlib grp gzip hashlib heapq hmac html http imaplib imp importlib inspect io \
    ipaddress itertools json keyword linecache locale logging lzma mailbox marshal math \
    mimetypes mmap modulefinder msvcrt multiprocessing netrc nt ntpath nturl2path numbers \
    opcode operator optparse os pathlib pdb pickle pickletools pkgutil platform plistlib \
    poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data \
    pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets \
    select selectors shelve shlex shutil signal site smtpd smtplib socket socketserver \
    sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct \
    subprocess symtable sys sysconfig syslog tabnanny tarfile tempfile termios textwrap \
    threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty \
    turtle types typing unicodedata unittest urllib uuid venv warnings wave weakref \
    webbrowser winreg winsound wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";
