package io.sgs.engine.postgres;

import io.sgs.engine.web.Programs;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Makes certificates with openssl. The authority {@code root} has signed {@code middle}, which has
 * signed {@code server}, for 127.0.0.1. It has also signed two certificates of the role {@code
 * cat}. The authority {@code other} has signed nothing.
 */
final class TestAuthorities {
  private static final String SCRIPT =
      """
      set -e
      umask 077
      cat > ca.conf <<'END'
      [ca]
      default_ca = own
      [own]
      database = index
      serial = serial
      new_certs_dir = .
      unique_subject = no
      default_md = sha256
      default_days = 2
      default_crl_days = 2
      policy = names
      [names]
      commonName = supplied
      [authority]
      basicConstraints = critical, CA:true
      keyUsage = keyCertSign, cRLSign
      [holder]
      subjectAltName = IP:127.0.0.1
      END
      : > index; echo 10 > serial
      ec='ec -pkeyopt ec_paramgen_curve:prime256v1'
      ca() { by=$1; shift; openssl ca -config ca.conf -batch -notext -keyfile $by.key "$@"; }
      ask() { openssl req -new -nodes -subj /CN=$2 -newkey $3 -keyout $1.key -out $1.csr; }
      sign() { ca $2 -cert $2.crt -extensions $3 -in $1.csr -out $1.crt; }
      list() { ca root -cert root.crt -gencrl; ca middle -cert middle.crt -gencrl; }

      for name in root other; do
        ask $name $name "$ec"
        ca $name -selfsign -extensions authority -in $name.csr -out $name.crt
      done
      ca root -selfsign -extensions authority -in root.csr -out expired.crt \\
        -startdate 20200101000000Z -enddate 20200102000000Z
      ask middle middle "$ec"; sign middle root authority
      ask server server "$ec"; sign server middle holder
      ask ec cat "$ec"; sign ec root holder
      ask rsa cat rsa:2048; sign rsa root holder
      cat server.crt middle.crt > chain.crt
      cat other.crt root.crt middle.crt > bundle.crt
      openssl pkcs8 -topk8 -nocrypt -in rsa.key -outform DER -out rsa.pk8
      openssl rsa -traditional -in rsa.key -out pkcs1.key
      cp rsa.key readable.key; chmod 644 readable.key
      openssl pkcs12 -export -in rsa.crt -inkey rsa.key -name user -passout pass:word -out rsa.p12

      list > clean.crl
      ca other -cert other.crt -gencrl > other.crl
      cp index index.clean
      ca middle -cert middle.crt -revoke server.crt; list > server.crl
      cp index.clean index
      ca root -cert root.crt -revoke middle.crt; list > middle.crl

      for name in clean server; do
        mkdir $name-lists
        awk -v to=$name-lists/ '/BEGIN/ { n++ } { print > (to n ".crl") }' $name.crl
        openssl rehash $name-lists
      done
      mkdir empty trusted; cp root.crt trusted; openssl rehash trusted

      home() { mkdir -p $1/.postgresql; cp $2 $1/.postgresql/$3; }
      home trusting root.crt root.crt
      home wary other.crt root.crt
      home revoking root.crt root.crt; home revoking server.crl root.crl
      home cat ec.crt postgresql.crt; home cat ec.key postgresql.key
      """;

  private TestAuthorities() {}

  static void writeIn(Path folder) throws Exception {
    Programs.find("openssl");
    Files.writeString(folder.resolve("make.sh"), SCRIPT);
    Programs.run(new ProcessBuilder("sh", "make.sh").directory(folder.toFile()));
  }
}
