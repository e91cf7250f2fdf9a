#!/usr/bin/env bash
# On a throw-away GitHub runner, turns the repository's secrets into the variables that macos_signing.py reads.
#   MACOS_CERTIFICATE           a Developer ID Application certificate with its key: a .p12 file, in base64
#   MACOS_CERTIFICATE_PASSWORD  that file's password
#   MACOS_NOTARY_KEY            an App Store Connect team key: the text of its .p8 file
#   MACOS_NOTARY_KEY_ID, MACOS_NOTARY_ISSUER
set -euo pipefail

secrets=(MACOS_CERTIFICATE MACOS_CERTIFICATE_PASSWORD MACOS_NOTARY_KEY MACOS_NOTARY_KEY_ID MACOS_NOTARY_ISSUER)
missing=()
for name in "${secrets[@]}"; do
    [ -n "${!name:-}" ] || missing+=("$name")
done
if [ ${#missing[@]} = ${#secrets[@]} ]; then
    echo "No signing secrets are set: the app will be signed ad hoc."
    exit 0
elif [ ${#missing[@]} != 0 ]; then
    echo "Signing with a Developer ID also needs these secrets: ${missing[*]}" >&2
    exit 1
fi

umask 077
folder=$RUNNER_TEMP/signing
keychain=$folder/signing.keychain-db
password=$(openssl rand -hex 24)
mkdir "$folder"
base64 --decode <<<"$MACOS_CERTIFICATE" >"$folder/certificate.p12"
printf '%s\n' "$MACOS_NOTARY_KEY" >"$folder/notary.p8"

security create-keychain -p "$password" "$keychain"
security set-keychain-settings -lut 21600 "$keychain"
security unlock-keychain -p "$password" "$keychain"
security import "$folder/certificate.p12" -f pkcs12 -P "$MACOS_CERTIFICATE_PASSWORD" -k "$keychain" -T /usr/bin/codesign
rm "$folder/certificate.p12"
# Otherwise codesign waits for a click.
security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
security list-keychains -d user -s "$keychain" login.keychain-db

identity=$(security find-identity -v -p codesigning "$keychain" | awk '/Developer ID Application/ && !n++ { print $2 }')
if [ -z "$identity" ]; then
    echo "MACOS_CERTIFICATE holds no valid Developer ID Application certificate." >&2
    exit 1
fi
cat >>"$GITHUB_ENV" <<END
MACOS_SIGNING_IDENTITY=$identity
MACOS_NOTARY_KEY_FILE=$folder/notary.p8
MACOS_NOTARY_KEY_ID=$MACOS_NOTARY_KEY_ID
MACOS_NOTARY_ISSUER=$MACOS_NOTARY_ISSUER
END
