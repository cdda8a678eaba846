"""The GM's window.

- window, start_page, workspace: the window and its two pages
- menus, bars, panel: what stands round the map
- map_host: the map itself
- prompt, toast: what floats over it
- dice_faces: dice as they fell, wherever they are shown
"""
