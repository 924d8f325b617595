in float height; out float slope;
struct Wave { float speed; };
uniform flaot gain; // error: there is no type named "flaot"; did you mean "float"?
in float height; // error: height is already declared, at names.glsl:1
void main() {
    slope = hieght + gain; // error: there is no variable named "hieght"; did you mean "height"?
    slope = hieght + sqr(height); // error: did you mean "sqrt"?
    slope = neer(height, 1, 0); // error: did you mean "near"?
    slope = near(heigth, 1, 0); // error: near needs an image, and heigth is not one; did you mean "height"?
    slope = Wave(1.0).sped; // error: Wave has no field "sped"; did you mean "speed"?
    slope = later(); // error: "later" is used before its declaration at names.glsl:15
    slope = height(1); // error: height is an image, declared at names.glsl:1, and cannot be called
    slope = float(cellindex); // error: did you mean "cellIndex"?
}
float later() { return 1.0; }
