@"%~dp0python\python.exe" -m league %*
