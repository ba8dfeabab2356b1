#!/bin/sh
set -eu
cd ~/gitea
if [ "$(id -u)" = 0 ]; then # Gitea is not to be run as root, and nobody may be unable to reach the packages.
	cp "$(command -v gitea)" ~/Documents/budget.csv .
	chmod 711 ~ && chown -R nobody .
	exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups env -i PORT="$PORT" USER=nobody PATH="$PWD:/usr/bin:/bin" HOME="$HOME" sh start.sh
fi
[ -e budget.csv ] || cp ~/Documents/budget.csv .
export HOME="$PWD" GITEA_WORK_DIR="$PWD"
mkdir -p custom/conf minutes
sed "s/@PORT@/$PORT/" app.ini >custom/conf/app.ini
gitea migrate
gitea admin user create --username garden --password tulip-bulbs --email garden@example.org --admin --must-change-password=false
(
	cd minutes
	cp ../budget.csv .
	printf '# Accounts\n\nWhat the garden club spends each month.\n' >README.md
	export GIT_AUTHOR_DATE=2024-03-01T09:00Z GIT_COMMITTER_DATE=2024-03-01T09:00Z
	git init -b main && git add . && git -c user.name=garden -c user.email=garden@example.org commit -m 'Add the budget'
	# The push creates the repository, as soon as the server listens.
	until git push "http://garden:tulip-bulbs@127.0.0.1:$PORT/garden/budget.git" main; do sleep 0.3; done
) &
exec gitea web
