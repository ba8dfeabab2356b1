storage: storage
web:
  gravatar: false
  darkMode: {false|true}
packages:
  "**":
    access: $all
