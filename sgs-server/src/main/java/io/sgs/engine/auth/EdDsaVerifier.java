package io.sgs.engine.auth;

import com.google.common.primitives.Bytes;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jwt.SignedJWT;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Map;

/** Checks EdDSA signatures with the JDK. Nimbus would need the Tink library for them. */
final class EdDsaVerifier {
  /** The bytes that come before a key's own in its X.509 form, by RFC 8410. */
  private static final Map<Curve, String> KEY_PREFIXES =
      Map.of(Curve.Ed25519, "302a300506032b6570032100", Curve.Ed448, "3043300506032b6571033a00");

  private EdDsaVerifier() {}

  static boolean canUse(JWK key) {
    return key instanceof OctetKeyPair pair && KEY_PREFIXES.containsKey(pair.getCurve());
  }

  static boolean verify(SignedJWT token, OctetKeyPair key) throws GeneralSecurityException {
    byte[] prefix = HexFormat.of().parseHex(KEY_PREFIXES.get(key.getCurve()));
    var encoded = new X509EncodedKeySpec(Bytes.concat(prefix, key.getDecodedX()));
    Signature signature = Signature.getInstance("EdDSA");
    signature.initVerify(KeyFactory.getInstance("EdDSA").generatePublic(encoded));
    signature.update(token.getSigningInput());
    return signature.verify(token.getSignature().decode());
  }
}
