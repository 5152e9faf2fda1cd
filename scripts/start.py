"""What the double-click launchers run: install the libraries if need be, then serve.

`--class` lets students in. Other arguments go to `tromino serve`. Nothing is installed yet when
this starts, so it uses only the standard library, and holds its own Chinese.
"""

import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARIES = ROOT / ".venv-start"
PYTHON = LIBRARIES / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

INSTALLING = """\
Setting Tromino up. This is done once, needs the internet, and takes a few minutes.
正在安装 Tromino。只需安装一次，需要联网，请等待几分钟。"""
NOT_INSTALLED = """\
Tromino could not be set up. Check that you are online and may write in its folder, and try again.
安装没有完成。请确认电脑已联网，且 Tromino 所在的文件夹可以写入，然后重试。"""
KEEP_OPEN = """\
Keep this window open while you use Tromino. Close it to stop.
使用期间请不要关闭本窗口。关闭窗口即可退出。"""
ALONE = """\
To let students join on their phones, close this window and double-click start-class.
如果要让学生用手机加入，请关闭本窗口，改为双击 start-class。"""
FOR_A_CLASS = """\
Anyone on this network can open Tromino. If the firewall asks about Python, allow it.
同一网络中的任何人都可以打开 Tromino。如果防火墙询问是否允许 Python 联网，请选择允许。"""


def say(message: str) -> None:
    print(message, end="\n\n", flush=True)


def install() -> None:
    """Tromino itself runs from its folder, which can therefore be moved or have any name."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = "\n".join([sys.version, sys.executable, *project["dependencies"]])
    installed = LIBRARIES / "installed"
    if installed.exists() and installed.read_text("utf-8") == wanted:
        return
    say(INSTALLING)
    venv.create(LIBRARIES, clear=True, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", str(PYTHON)]
    options = ["--prefer-binary", "--no-compile", "--no-warn-script-location"]
    subprocess.run([*pip, "install", *options, *project["dependencies"]], check=True)
    installed.write_text(wanted, "utf-8")


def main(arguments: list[str]) -> int:
    try:
        install()
    except (OSError, subprocess.CalledProcessError) as error:
        say(f"{error}\n\n{NOT_INSTALLED}" if isinstance(error, OSError) else NOT_INSTALLED)
        return 1
    for_a_class = arguments[:1] == ["--class"]
    options = ["--host", "0.0.0.0", *arguments[1:]] if for_a_class else arguments
    say(KEEP_OPEN)
    say(FOR_A_CLASS if for_a_class else ALONE)
    # Ctrl+C reaches the server too, and this process ends when the server has stopped.
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    return subprocess.call([PYTHON, "-m", "webapp", "serve", *options], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
