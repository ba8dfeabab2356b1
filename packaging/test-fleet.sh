#!/bin/sh
# Starts etcd and a Kubernetes API server on loopback, and has it admit the manifests and their pod.
set -eu

for program in etcd kube-apiserver kubectl openssl; do
	command -v $program >/dev/null || { echo "test-fleet.sh: $program is not on the PATH; see docs/install.md" >&2 && exit 1; }
done
manifests=$PWD/packaging/kubernetes/saccade.yaml work=$(mktemp -d) pids=
# shellcheck disable=SC2086 # One word a process.
trap 'kill -9 $pids; wait; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens.csv
openssl genrsa -out accounts.key 2048 2>/dev/null
etcd --listen-client-urls unix://client:1 --advertise-client-urls unix://client:1 --listen-peer-urls unix://peer:1 >etcd.log 2>&1 &
pids=$!
kube-apiserver --etcd-servers unix://client:1 --bind-address 127.0.0.1 --secure-port "$port" --cert-dir . --token-auth-file tokens.csv \
	--service-account-key-file accounts.key --service-account-signing-key-file accounts.key --service-account-issuer test \
	--disable-admission-plugins ServiceAccount >server.log 2>&1 &
pids="$pids $!"

k() {
	KUBECONFIG=/dev/null kubectl --server "https://127.0.0.1:$port" --certificate-authority apiserver.crt --tls-server-name kubernetes \
		--token "$token" --cache-dir cache --namespace fleet --warnings-as-errors "$@"
}
tries=0
until k get --raw /readyz >/dev/null 2>&1; do
	[ $((tries += 1)) -lt 300 ] || { tail etcd.log server.log >&2 && exit 1; }
	sleep 1
done

k create namespace fleet
k label namespace fleet pod-security.kubernetes.io/enforce=restricted pod-security.kubernetes.io/warn=restricted
k create secret generic saccade --from-literal=api-key="$token"
k apply --validate=strict -f "$manifests"
# No controller runs, so the pod is made here as the StatefulSet would make it.
k get statefulset saccade -o json | python3 -c '
import json, sys
spec = json.load(sys.stdin)["spec"]
pod = spec["template"] | {"apiVersion": "v1", "kind": "Pod"}
pod["metadata"]["name"] = "saccade-0"
for claim in spec["volumeClaimTemplates"]:
    name = claim["metadata"]["name"]
    pod["spec"]["volumes"].append({"name": name, "persistentVolumeClaim": {"claimName": name + "-saccade-0"}})
json.dump(pod, sys.stdout)' | k create -f -
k version
