package io.sgs.launcher.project;

import java.io.File;

/** How to print a path in a command, so that it can be pasted into the system's shell. */
enum CommandSyntax {
  POSIX {
    @Override
    String enter(String folder) {
      return "cd " + program(folder);
    }

    @Override
    String program(String path) {
      return path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
    }
  },

  /** What both cmd and PowerShell take. */
  WINDOWS {
    /** In cmd, "cd" stays on the same drive. */
    @Override
    String enter(String folder) {
      return "pushd " + (isPlain(folder) ? folder : '"' + folder + '"');
    }

    /** The quote opens after the root, since PowerShell only prints a line that begins with one. */
    @Override
    String program(String path) {
      return isPlain(path) ? path : path.replaceFirst("^(\\w:\\\\|\\\\\\\\)?", "$0\"") + '"';
    }

    private boolean isPlain(String path) {
      return path.matches("[\\w.:\\\\-]+");
    }
  };

  static CommandSyntax ofThisSystem() {
    return File.separatorChar == '\\' ? WINDOWS : POSIX;
  }

  /** The command that makes a folder the current one. */
  abstract String enter(String folder);

  /** The first word of a command that runs the program at an absolute path. */
  abstract String program(String path);
}
