@echo off
rem As start.bat, but students on the same network can open Tromino too.
if exist "%~dp0start.bat" "%~dp0start.bat" --class %*
chcp 65001 >nul
echo Extract the whole zip file first, then double-click this file in the new folder.
echo 请先解压整个压缩包，再到解压出的文件夹里双击本文件。
pause
