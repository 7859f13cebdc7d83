package io.sgs.perf.script;

import java.util.Arrays;

/**
 * Chooses each client's transfers. With a skew, payer and payee each follow Zipf's law: the chance
 * of account {@code n} is in proportion to {@code 1 / (n + 1)^skew}. Threads may share an instance.
 */
public final class Transfers {
  /** The clients of one load share its weights, which take 8 bytes for each account. */
  private static volatile Transfers latest = new Transfers(2, 0);

  private final int accounts;
  private final double skew;

  /** For each account, the sum of the weights up to its own. It is empty if there is no skew. */
  private final double[] cumulativeWeights;

  public static Transfers among(int accounts, double skew) {
    Transfers known = latest;
    if (known.accounts != accounts || known.skew != skew) {
      known = new Transfers(accounts, skew);
      latest = known;
    }
    return known;
  }

  private Transfers(int accounts, double skew) {
    this.skew = skew;
    this.accounts = accounts;
    cumulativeWeights = new double[skew == 0 ? 0 : accounts];
    double sum = 0;
    for (int account = 0; account < cumulativeWeights.length; account++) {
      sum += Math.pow(account + 1, -skew);
      cumulativeWeights[account] = sum;
    }
  }

  /** The same for the same arguments, so a client need not remember what it asked for. */
  public Payment get(int client, int sequence) {
    long random = Stamp.scatter((long) client << 32 ^ sequence);
    int payer = account(random);
    int payee;
    do {
      random = Stamp.scatter(random);
      payee = account(random);
    } while (payee == payer);
    return new Payment(payer, payee, 1 + (int) (random & 127));
  }

  /** Maps 63 random bits to an account. */
  private int account(long random) {
    if (cumulativeWeights.length == 0) {
      return (int) (((random >>> 31) * accounts) >>> 32);
    }
    double weight = (double) random * 0x1p-63 * cumulativeWeights[accounts - 1];
    int found = Arrays.binarySearch(cumulativeWeights, weight);
    return found >= 0 ? found : -found - 1;
  }
}
