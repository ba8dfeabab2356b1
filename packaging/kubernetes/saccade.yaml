# One private desktop a pod, at http://saccade-N.saccade:3010/mcp. See docs/install.md.
apiVersion: v1
kind: Service
metadata:
  name: saccade
spec:
  # Headless: a desktop holds state, so calls must not be spread over pods.
  clusterIP: None
  selector: { app.kubernetes.io/name: saccade }
  ports:
    - { name: http, port: 3010 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: saccade
spec:
  serviceName: saccade
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: saccade }
  template:
    metadata:
      labels: { app.kubernetes.io/name: saccade }
    spec:
      automountServiceAccountToken: false
      # A service named saccade would otherwise set variables that look like settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: saccade
          image: localhost/saccade:0.1.0
          ports:
            - { name: http, containerPort: 3010 }
          env:
            - name: POD
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: NAMESPACE
              valueFrom: { fieldRef: { fieldPath: metadata.namespace } }
            - name: SACCADE_HTTP__API_KEY
              valueFrom: { secretKeyRef: { name: saccade, key: api-key } }
            - name: SACCADE_HTTP__ALLOWED_HOSTS
              value: $(POD).saccade,$(POD).saccade.$(NAMESPACE),$(POD).saccade.$(NAMESPACE).svc,$(POD).saccade.$(NAMESPACE).svc.cluster.local
            - { name: SACCADE_HTTP__MAX_DESKTOPS, value: "1" }
          readinessProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            # The audit log and a stop are in here, and so outlast the pod.
            - { name: home, mountPath: /home/saccade }
            - { name: tmp, mountPath: /tmp }
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 1Gi } }
        - { name: shm, emptyDir: { medium: Memory, sizeLimit: 512Mi } }
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 2Gi }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: saccade }
  # No egress rule is given: add one for each thing that the desktop's applications may reach.
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { saccade-client: "true" }
      ports:
        - { port: http }
