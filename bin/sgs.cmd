@echo off
rem The sgs command on Windows. This script finds Java and starts sgs-bootstrap, which does the rest.
setlocal DisableDelayedExpansion
for %%H in ("%~dp0..") do set "_home=%%~fH"
set "_java=java.exe"
if defined JAVA_HOME set "_java=%JAVA_HOME:"=%\bin\java.exe"

rem The user's agents and debuggers are for the command's own JVM, so the ones before it do not get them.
set "HELD_JAVA_TOOL_OPTIONS=%JAVA_TOOL_OPTIONS%"
set "HELD_JDK_JAVA_OPTIONS=%JDK_JAVA_OPTIONS%"
set "HELD__JAVA_OPTIONS=%_JAVA_OPTIONS%"
set JAVA_TOOL_OPTIONS=
set JDK_JAVA_OPTIONS=
set _JAVA_OPTIONS=

set _version=0
for /f "tokens=3 delims=@.- " %%V in ('call "%_java%" --describe-module java.sql 2^>nul') do if not defined _found set "_version=%%V" & set _found=1
if %_version% lss 17 (
  echo sgs: "%_java%" is missing, or is older than Java 17. Install Java 17 or later, or point JAVA_HOME at one.>&2
  exit /b 1
)

set _start="%_home%\sgs-bootstrap\src\main\java\io\sgs\bootstrap\FromSource.java"
if exist "%_home%\target\bootstrap\io\sgs\bootstrap\FromSource.class" set _start=-cp "%_home%\target\bootstrap" io.sgs.bootstrap.FromSource
if exist "%_home%\lib\sgs-bootstrap.jar" set _start=-cp "%_home%\lib\sgs-bootstrap.jar" io.sgs.bootstrap.Main
"%_java%" -XX:TieredStopAtLevel=1 -Dsgs.terminal=true "-Dsgs.home=%_home%" %_start% %*
exit /b %ERRORLEVEL%
