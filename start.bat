@echo off
rem Double-click this on Windows. It sets Tromino up the first time, and opens it in the browser.
setlocal
title Tromino
if not exist "%~dp0scripts\start.py" goto zipped
set "suitable=import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)"

for %%P in ("py -3" python python3) do (
  set "python=%%~P"
  %%~P -c "%suitable%" >nul 2>&1
  if not errorlevel 1 goto found
)
chcp 65001 >nul
type "%~dp0scripts\python-needed.txt"
goto failed

:found
%python% "%~dp0scripts\start.py" %*
if not errorlevel 1 exit /b 0
goto failed

:zipped
chcp 65001 >nul
echo Extract the whole zip file first, then double-click this file in the new folder.
echo 请先解压整个压缩包，再到解压出的文件夹里双击本文件。

:failed
pause
exit /b 1
