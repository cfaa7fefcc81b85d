# The only public route. Health and metrics, under /q/, take no key and stay inside.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fingerprints
spec:
  tls:
    - hosts: [devices.example.com]
      secretName: weir-tls
  rules:
    - host: devices.example.com
      http:
        paths:
          - path: /v1/
            pathType: Prefix
            backend:
              service: {name: fingerprint-service, port: {name: http}}
