"""Starting the program: the command line, the checks before Qt starts, and the main window.

- cli: the `enfilade` command
- startup: whether Qt can run here
- launch, handed_files: opening the window, and the files that the system hands to it
- errors: logging what nothing expected
"""
