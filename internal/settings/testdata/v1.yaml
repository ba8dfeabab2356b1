desktop:
  width: 1920
  scale: 1.5
ocr:
  languages: [eng, deu]
policy:
  mode: strict
  deny_windows: ["*my bank*"]
  commands:
    - git status
    - [mousepad, two words.txt]
secrets:
  mail: {env: MAIL_PASSWORD, apps: [thunderbird]}
roles:
  support: {host: read, deny_tools: [run_command]}
