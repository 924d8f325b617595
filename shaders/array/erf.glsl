// The error function and its complement.
#include "exp.glsl"
#include "divide.glsl"

// erf up to 1/2 in size, from Taylor's series.
F smallError(F x) {
    F z = x * x, p = K(1.0) / K(9360.0);
#if WIDE
    p -= z * (1.0lf / 75600.0 - z * (1.0lf / 685440.0 - z * (1.0lf / 6894720.0 - z * (1.0lf / 76204800.0 - z * (1.0lf / 918086400.0lf)))));
#endif
    p = K(1.0) / K(3.0) - z * (K(1.0) / K(10.0) - z * (K(1.0) / K(42.0) - z * (K(1.0) / K(216.0) - z * (K(1.0) / K(1320.0) - z * p))));
    return K(1.12837916709551257390) * (x - x * z * p);
}

// erfc from 1/2 on. The polynomial is a Chebyshev fit of (1 + 2a) exp(a²) erfc(a), as far as erfc is above zero.
F largeComplement(F size) {
#if WIDE
    F a = min(size, K(27.3)), t = quotient(a - K(3.75), a + K(3.75));
    F p = K(2.47386466844240851e-8) + t * K(-2.59671558713506546e-9);
    p = K(1.73832862851477361e-6) + t * (K(-5.57751924393004522e-8) + t * (K(-2.40779999102056243e-7) + t * (K(2.15092361451322301e-8) + t * p)));
    p = K(0.0000516472444118293596) + t * (K(0.0000223844185608633209) + t * (K(-0.0000114379494480320597) + t * (K(-9.74243983330055364e-7) + t * p)));
    p = K(-0.00974657960005229213) + t * (K(0.00175562585045640501) + t * (K(0.000293714020579379589) + t * (K(-0.000290154099022266806) + t * p)));
    p = K(-0.108803930141847232) + t * (K(0.0923043211602810746) + t * (K(-0.0586933985867711132) + t * (K(0.0283622774198695493) + t * p)));
    p = K(1.23751263083782758) + t * (K(-0.140240598585547006) + t * (K(0.00358541548546571126) + t * (K(0.0822767384901491229) + t * p)));
#else
    F a = min(size, K(10.1)), t = quotient(a - K(2.0), a + K(2.0));
    F p = K(-0.001258640871) + t * K(-0.0002503304356);
    p = K(-0.05421018837) + t * (K(-0.008012014047) + t * (K(0.008654271807) + t * (K(0.001168133363) + t * p)));
    p = K(1.276978386) + t * (K(-0.09276378465) + t * (K(-0.1660308987) + t * (K(0.1640494339) + t * p)));
#endif
    PRECISE F high = floor(a * K(64.0)) * K(0.015625), low = ROUNDED(a - high) * (a + high); // the square of high is exact
    PRECISE F rest = ROUNDED(quotient(p, K(1.0) + K(2.0) * a) * exponential(-low)), y = rest * exponential(-high * high);
    return size > a ? K(0.0) : y;
}

F errorFunction(F x) {
    F y = K(1.0) - largeComplement(abs(x));
    return isnan(x) || x == K(0.0) ? x : abs(x) < K(0.5) ? smallError(x) : x < K(0.0) ? -y : y;
}

F errorComplement(F x) {
    F y = largeComplement(abs(x));
    return isnan(x) ? x : abs(x) < K(0.5) ? K(1.0) - smallError(x) : x < K(0.0) ? K(2.0) - y : y;
}
