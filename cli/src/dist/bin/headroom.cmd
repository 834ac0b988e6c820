@echo off
rem Starts Headroom on Java 17 or newer: that of JAVA_HOME, or else the one on the PATH.
setlocal
set "HEADROOM_JAVA=java"
if defined JAVA_HOME set "HEADROOM_JAVA=%JAVA_HOME%\bin\java.exe"
"%HEADROOM_JAVA%" -version >nul 2>&1
if errorlevel 1 (
  echo headroom: no Java found; install Java 17 or newer, or set JAVA_HOME 1>&2
  exit /b 2
)
set "HEADROOM_OPTIONS=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:FreqInlineSize=60 -XX:InlineSmallCode=600"
"%HEADROOM_JAVA%" %HEADROOM_OPTIONS% %JAVA_OPTS% -jar "%~dp0..\lib\headroom.jar" %*
exit /b %ERRORLEVEL%
