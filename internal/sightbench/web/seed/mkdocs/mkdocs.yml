site_name: Garden club
repo_url: https://example.org/garden
edit_uri: edit/
theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.footer, content.action.edit, content.code.copy, search.share]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/brightness-7, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/brightness-4, name: Switch to light mode }
markdown_extensions: [admonition, pymdownx.superfences]
nav:
  - Handbook: [index.md, planting.md]
  - Tools: tools.md
